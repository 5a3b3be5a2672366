package io.flinklookup.connector.kafka;

/** A record of the input topic, on its way to a block. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Message(int partition, long offset, long timestamp, byte[] value) {}
