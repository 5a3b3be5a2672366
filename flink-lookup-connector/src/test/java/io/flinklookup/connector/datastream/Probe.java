package io.flinklookup.connector.datastream;

import java.io.Serializable;
import java.time.Instant;

/** An event. Its time is in seconds. */
public record Probe(int id, String key, long time) implements Serializable {
  Instant instant() {
    return Instant.ofEpochSecond(time);
  }
}
