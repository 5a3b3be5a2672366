package io.flinklookup.core.enrich;

import io.flinklookup.core.json.FieldPath;
import java.io.Serializable;

/**
 * Where a lookup writes one column. Its place among the step's is its place among each stop's
 * columns.
 */
public record Taken(FieldPath target, Fallback fallback) implements Serializable {}
