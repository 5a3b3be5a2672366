/** What a table is: how it is defined, and the interface through which the resolver reads it. */
@NullMarked
package io.flinklookup.core.table;

import org.jspecify.annotations.NullMarked;
