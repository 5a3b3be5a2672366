/** Running a plan on Flink: its graph, its cluster, its progress and its counts. */
@NullMarked
package io.flinklookup.jobs.run;

import org.jspecify.annotations.NullMarked;
