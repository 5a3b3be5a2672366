package io.flinklookup.connector.source;

import org.apache.flink.api.connector.source.SourceEvent;

/**
 * The latest time of any event that has been read, in milliseconds. Readers report theirs; when no
 * file is left unread, the latest of all comes back to them as their watermark.
 */
record LatestTime(long millis) implements SourceEvent {}
