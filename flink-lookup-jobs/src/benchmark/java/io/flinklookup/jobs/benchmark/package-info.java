/**
 * Times flink-lookup against its peers, each as a whole process on the same seeded files, and
 * checks that all of them give the same rows.
 *
 * <p>Run it with {@code flink-lookup-jobs/benchmark}. Start reading at {@link
 * io.flinklookup.jobs.benchmark.Scenario} for what is measured, and at {@link
 * io.flinklookup.jobs.benchmark.Race} for how.
 */
@NullMarked
package io.flinklookup.jobs.benchmark;

import org.jspecify.annotations.NullMarked;
