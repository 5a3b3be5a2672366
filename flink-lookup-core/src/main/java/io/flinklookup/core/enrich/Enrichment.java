package io.flinklookup.core.enrich;

import io.flinklookup.core.json.FieldPath;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a lookup reads from an event, and those that it writes.
 *
 * @param table the table's name, for the explanation
 */
public record Enrichment(
    String table,
    List<FieldPath> key,
    @Nullable EventTime time,
    List<Taken> take,
    @Nullable FieldPath explain)
    implements Serializable {}
