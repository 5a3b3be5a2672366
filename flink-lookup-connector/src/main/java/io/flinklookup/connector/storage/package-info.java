/** Files on any of Flink's file systems. */
@NullMarked
package io.flinklookup.connector.storage;

import org.jspecify.annotations.NullMarked;
