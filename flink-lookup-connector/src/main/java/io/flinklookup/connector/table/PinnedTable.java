package io.flinklookup.connector.table;

import java.io.Serializable;

/** A table as the client found it. A TaskManager that finds anything else refuses to answer. */
public record PinnedTable(TableContent content, long fingerprint) implements Serializable {}
