/** Finding and opening files, and naming places in them. */
@NullMarked
package io.flinklookup.core.file;

import org.jspecify.annotations.NullMarked;
