/** The stored and shuffled forms of blocks, file parts, counts, pages and dedup keys. */
@NullMarked
package io.flinklookup.connector.serial;

import org.jspecify.annotations.NullMarked;
