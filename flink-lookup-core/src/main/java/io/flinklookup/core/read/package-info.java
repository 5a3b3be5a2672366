/** Reading JSON Lines, JSON arrays and CSV into blocks. */
@NullMarked
package io.flinklookup.core.read;

import org.jspecify.annotations.NullMarked;
