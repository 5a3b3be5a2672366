/** How an event's key finds a table's: exactly, or by range, prefix or pattern. */
@NullMarked
package io.flinklookup.core.match;

import org.jspecify.annotations.NullMarked;
