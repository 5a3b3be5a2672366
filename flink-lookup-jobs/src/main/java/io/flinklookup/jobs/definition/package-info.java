/** What a job file says, as plain values that remember where it says so. */
@NullMarked
package io.flinklookup.jobs.definition;

import org.jspecify.annotations.NullMarked;
