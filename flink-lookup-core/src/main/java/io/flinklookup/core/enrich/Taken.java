package io.flinklookup.core.enrich;

import io.flinklookup.core.json.FieldPath;
import java.io.Serializable;

/**
 * One column that a lookup writes into events.
 *
 * @param column its index among the loaded table's columns
 */
public record Taken(int column, FieldPath target, Fallback fallback) implements Serializable {}
