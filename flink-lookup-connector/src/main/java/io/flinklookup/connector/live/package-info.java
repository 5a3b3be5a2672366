/** The operators of live tables. Only this package uses Flink's internal types. */
@NullMarked
package io.flinklookup.connector.live;

import org.jspecify.annotations.NullMarked;
