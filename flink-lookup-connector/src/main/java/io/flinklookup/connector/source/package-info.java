/** The source that reads event files into blocks. */
@NullMarked
package io.flinklookup.connector.source;

import org.jspecify.annotations.NullMarked;
