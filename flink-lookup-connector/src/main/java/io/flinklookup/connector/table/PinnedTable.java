package io.flinklookup.connector.table;

import java.io.Serializable;

/**
 * A table as the client found it. A TaskManager that finds anything else refuses to answer.
 *
 * @param copied whether its files are {@linkplain TableCopies copies}, which a restore can rely on
 */
public record PinnedTable(TableContent content, long fingerprint, boolean copied)
    implements Serializable {}
