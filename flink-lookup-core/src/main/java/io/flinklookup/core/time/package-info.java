/** Instants and durations as nanoseconds, and the ways they are written. */
@NullMarked
package io.flinklookup.core.time;

import org.jspecify.annotations.NullMarked;
