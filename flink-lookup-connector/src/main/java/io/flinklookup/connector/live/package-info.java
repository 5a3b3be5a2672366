/** The operators of live tables. */
@NullMarked
package io.flinklookup.connector.live;

import org.jspecify.annotations.NullMarked;
