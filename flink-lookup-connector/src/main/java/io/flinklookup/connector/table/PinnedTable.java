package io.flinklookup.connector.table;

import java.io.Serializable;

/**
 * A table as the client found it. A TaskManager that finds anything else refuses to answer.
 *
 * @param copied whether its data is {@linkplain TableCopies kept}, so that a restore can rely on it
 */
public record PinnedTable(TableContent content, long fingerprint, boolean copied)
    implements Serializable {
  public String name() {
    return content.definition().name();
  }
}
