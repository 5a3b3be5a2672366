/** Records in blocks: the form in which events and rows leave a file and pass through steps. */
@NullMarked
package io.flinklookup.core.block;

import org.jspecify.annotations.NullMarked;
