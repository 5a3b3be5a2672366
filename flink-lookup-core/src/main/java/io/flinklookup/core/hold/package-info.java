/**
 * Events that wait for their table or for the watermark, in a bounded heap and beyond that on disk.
 */
@NullMarked
package io.flinklookup.core.hold;

import org.jspecify.annotations.NullMarked;
