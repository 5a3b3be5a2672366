/** The steps that shape events with jq. */
@NullMarked
package io.flinklookup.core.jq;

import org.jspecify.annotations.NullMarked;
