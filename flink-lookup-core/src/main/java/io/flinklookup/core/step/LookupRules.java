package io.flinklookup.core.step;

import io.flinklookup.core.resolver.LookupOptions;
import java.io.Serializable;

/**
 * A lookup step, apart from the type of its events and the place of its table.
 *
 * @param step the step's name, for messages
 * @param table the table's name, for messages
 * @param warn whether misses are logged
 */
public record LookupRules(
    String step, String table, LookupOptions options, OnMiss onMiss, OnError onError, boolean warn)
    implements Serializable {}
