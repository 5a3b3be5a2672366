package io.flinklookup.core.enrich;

import java.io.Serializable;
import java.time.Duration;

/**
 * How the watermarks of an unbounded input come about: the latest time that was read, less the
 * delay.
 */
public record Watermarks(EventTime time, Duration delay) implements Serializable {}
