/** The stored and shuffled forms of blocks, file parts and counts. Each has a version number. */
@NullMarked
package io.flinklookup.connector.serial;

import org.jspecify.annotations.NullMarked;
