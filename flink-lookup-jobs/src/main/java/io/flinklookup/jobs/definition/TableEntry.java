package io.flinklookup.jobs.definition;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.jobs.yaml.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of the job.
 *
 * @param live null for a table that is loaded once
 * @param place that of its source
 * @param named the columns that its own settings name
 */
public record TableEntry(
    TableDefinition table,
    SourceDefinition source,
    @Nullable LiveDefinition live,
    Place place,
    List<Located<FieldPath>> named) {}
