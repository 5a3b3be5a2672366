/** The one resolver: a table, a key, a time and options give an outcome. */
@NullMarked
package io.flinklookup.core.resolver;

import org.jspecify.annotations.NullMarked;
