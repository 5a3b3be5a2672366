/** The lookup step's reading and writing of events that are JSON in blocks. */
@NullMarked
package io.flinklookup.core.enrich;

import org.jspecify.annotations.NullMarked;
