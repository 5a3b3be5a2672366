/** Reading a job file into definitions, with one small reader for each part of it. */
@NullMarked
package io.flinklookup.jobs.jobfile;

import org.jspecify.annotations.NullMarked;
