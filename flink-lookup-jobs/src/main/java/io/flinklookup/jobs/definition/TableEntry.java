package io.flinklookup.jobs.definition;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.jobs.yaml.Place;
import java.util.List;

/**
 * A table of the job.
 *
 * @param place that of its path
 * @param named the columns that its own settings name
 */
public record TableEntry(TableDefinition table, Place place, List<Located<FieldPath>> named) {}
