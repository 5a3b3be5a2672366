/** Writing part files, and making them visible only as a whole. */
@NullMarked
package io.flinklookup.connector.sink;

import org.jspecify.annotations.NullMarked;
