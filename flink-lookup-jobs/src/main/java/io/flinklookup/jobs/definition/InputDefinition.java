package io.flinklookup.jobs.definition;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.yaml.Place;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The job's events.
 *
 * @param place that of its source
 * @param delay how far out of order the events of an unbounded input may be, if that is stated
 * @param named the fields that its own settings name
 */
public record InputDefinition(
    SourceDefinition source,
    Place place,
    ReadOptions reading,
    Schema schema,
    @Nullable EventTime time,
    @Nullable Duration delay,
    List<Located<FieldPath>> named) {}
