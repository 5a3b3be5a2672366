/**
 * What operators that hold events share: their raw state, their output's watermark, and their
 * routing.
 */
@NullMarked
package io.flinklookup.connector.hold;

import org.jspecify.annotations.NullMarked;
