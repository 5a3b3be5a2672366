/** Telling people and programs what a run did. */
@NullMarked
package io.flinklookup.jobs.report;

import org.jspecify.annotations.NullMarked;
