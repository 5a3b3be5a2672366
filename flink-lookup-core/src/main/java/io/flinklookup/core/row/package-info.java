/** Turns the records of a table's source into rows, for loaded and live tables alike. */
@NullMarked
package io.flinklookup.core.row;

import org.jspecify.annotations.NullMarked;
