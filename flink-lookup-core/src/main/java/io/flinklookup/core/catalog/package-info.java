/**
 * Stores versions of reference files, and the named tables that are bound to them. Start at {@link
 * io.flinklookup.core.catalog.Catalog}.
 */
@NullMarked
package io.flinklookup.core.catalog;

import org.jspecify.annotations.NullMarked;
