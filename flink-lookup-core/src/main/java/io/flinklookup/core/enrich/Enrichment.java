package io.flinklookup.core.enrich;

import io.flinklookup.core.json.FieldPath;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields that a lookup reads from an event, and those that it writes. */
public record Enrichment(
    KeyFields key,
    @Nullable EventTime time,
    List<Taken> take,
    @Nullable FieldPath explain,
    boolean bits)
    implements Serializable {}
