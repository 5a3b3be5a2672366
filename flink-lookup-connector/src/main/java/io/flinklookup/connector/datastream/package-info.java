/** The DataStream API. Start with {@link io.flinklookup.connector.datastream.Lookup}. */
@NullMarked
package io.flinklookup.connector.datastream;

import org.jspecify.annotations.NullMarked;
