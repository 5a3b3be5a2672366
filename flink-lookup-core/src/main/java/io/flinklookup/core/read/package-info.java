/** Reading JSON Lines, JSON, CSV, Stroom's XML and messages into blocks. */
@NullMarked
package io.flinklookup.core.read;

import org.jspecify.annotations.NullMarked;
