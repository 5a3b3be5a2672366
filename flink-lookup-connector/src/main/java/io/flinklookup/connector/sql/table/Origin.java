package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import java.util.List;
import java.util.function.Function;

/**
 * Where a SQL table's data is.
 *
 * @param content pins the data, with these columns
 */
record Origin(TableDefinition definition, Function<List<FieldPath>, TableContent> content) {}
