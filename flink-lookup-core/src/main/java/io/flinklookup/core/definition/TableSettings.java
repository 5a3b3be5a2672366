package io.flinklookup.core.definition;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is said about a table, but for its source.
 *
 * @param live null for a table that is loaded once
 * @param named the columns that its own settings name
 */
public record TableSettings(
    TableDefinition table, @Nullable LiveDefinition live, List<Located<FieldPath>> named) {}
