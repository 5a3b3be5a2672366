/** Settles which data a statement reads, and opens it where the statement runs. */
@NullMarked
package io.flinklookup.connector.sql.plan;

import org.jspecify.annotations.NullMarked;
