/** Tables that are read whole from files into a flat, immutable index. */
@NullMarked
package io.flinklookup.core.loaded;

import org.jspecify.annotations.NullMarked;
