/** Reads a table's settings, which a job file, the catalog and SQL all share. */
@NullMarked
package io.flinklookup.core.definition;

import org.jspecify.annotations.NullMarked;
