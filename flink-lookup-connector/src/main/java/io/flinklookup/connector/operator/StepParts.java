package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.EventAccessor;
import io.flinklookup.core.step.LookupRules;
import java.io.Serializable;

/**
 * A lookup step on Flink, wherever its table lives.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public record StepParts<I, B, O>(
    LookupRules rules,
    Route route,
    EventForm<I, B> form,
    EventAccessor<B, O> accessor,
    Reporter<B> reporter)
    implements Serializable {}
