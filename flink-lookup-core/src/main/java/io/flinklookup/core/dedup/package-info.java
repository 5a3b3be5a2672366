/** The rules by which duplicates are found, and what is remembered for them. */
@NullMarked
package io.flinklookup.core.dedup;

import org.jspecify.annotations.NullMarked;
