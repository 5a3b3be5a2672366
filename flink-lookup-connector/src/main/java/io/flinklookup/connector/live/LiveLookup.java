package io.flinklookup.connector.live;

import io.flinklookup.connector.operator.Reporter;
import io.flinklookup.connector.serial.HeldForm;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.step.EventAccessor;
import io.flinklookup.core.step.LookupRules;
import java.io.Serializable;

/**
 * A lookup in a live table, for events of any type.
 *
 * @param start when the job was made, as {@link Times} holds it
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public record LiveLookup<B, O>(
    LookupRules rules,
    LiveRules live,
    EventAccessor<B, LiveRow, O> accessor,
    HeldForm<B> heldForm,
    Reporter<B> reporter,
    long start)
    implements Serializable {}
