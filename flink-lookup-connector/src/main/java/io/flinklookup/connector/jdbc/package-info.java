/**
 * Reads tables from databases: whole, or key by key behind a cache. Start at {@link
 * io.flinklookup.connector.jdbc.Database}.
 */
@NullMarked
package io.flinklookup.connector.jdbc;

import org.jspecify.annotations.NullMarked;
