/** The dedup step on Flink: its operator and its state. */
@NullMarked
package io.flinklookup.connector.dedup;

import org.jspecify.annotations.NullMarked;
