package io.flinklookup.core.resolver;

import java.io.Serializable;

/** How the time at which a table is read comes about. */
public sealed interface LookupTime extends Serializable {
  /** The event's time, plus an offset in nanoseconds: negative looks into the past. */
  record OfEvent(long offset) implements LookupTime {}

  /** One instant for all events. */
  record Fixed(long instant) implements LookupTime {}

  /** The table's {@code newest} time; on a live table, the event's time if that is later. */
  record Newest() implements LookupTime {}
}
