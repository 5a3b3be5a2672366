/** The table connector: lookup joins and scans. */
@NullMarked
package io.flinklookup.connector.sql.table;

import org.jspecify.annotations.NullMarked;
