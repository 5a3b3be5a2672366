/** Checking a job's definitions against its files, and loading its tables, before anything runs. */
@NullMarked
package io.flinklookup.jobs.plan;

import org.jspecify.annotations.NullMarked;
