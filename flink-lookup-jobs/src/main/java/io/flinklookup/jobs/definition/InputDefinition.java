package io.flinklookup.jobs.definition;

import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.jobs.yaml.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The job's events.
 *
 * @param place that of its source
 * @param named the fields that its own settings name
 */
public record InputDefinition(
    SourceDefinition source,
    Place place,
    ReadOptions reading,
    Schema schema,
    @Nullable EventTime time,
    List<Located<FieldPath>> named) {}
