/** The sources of event files and of live tables. */
@NullMarked
package io.flinklookup.connector.source;

import org.jspecify.annotations.NullMarked;
