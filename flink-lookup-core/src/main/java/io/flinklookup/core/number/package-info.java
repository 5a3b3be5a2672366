/** Numbers as text: what counts as one, and the one spelling of each value. */
@NullMarked
package io.flinklookup.core.number;

import org.jspecify.annotations.NullMarked;
