/** A Flink catalog over ours, with its procedures. */
@NullMarked
package io.flinklookup.connector.sql.catalog;

import org.jspecify.annotations.NullMarked;
