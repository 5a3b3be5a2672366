/**
 * The SQL functions, and the module that offers them. Start at {@link
 * io.flinklookup.connector.sql.LookupAt}.
 */
@NullMarked
package io.flinklookup.connector.sql;

import org.jspecify.annotations.NullMarked;
