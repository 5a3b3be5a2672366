/** Views and buffers of bytes, so that text need not be decoded to be passed on. */
@NullMarked
package io.flinklookup.core.bytes;

import org.jspecify.annotations.NullMarked;
