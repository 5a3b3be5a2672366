/** The DataStream API beside Flink SQL's temporal join, on generated streams. */
@NullMarked
package io.flinklookup.jobs.benchmark.stream;

import org.jspecify.annotations.NullMarked;
