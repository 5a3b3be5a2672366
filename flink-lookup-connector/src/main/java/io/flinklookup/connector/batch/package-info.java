/** Gathers a stream's records into the batches that a step works on, and stores single events. */
@NullMarked
package io.flinklookup.connector.batch;

import org.jspecify.annotations.NullMarked;
