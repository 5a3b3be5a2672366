package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.step.OnError;

/**
 * What a step must agree with.
 *
 * @param lacksDelay whether the input never ends, and does not say how late its events may be
 */
record StepScope(KnownTables tables, boolean eventsHaveTime, boolean lacksDelay, OnError onError) {}
