package io.flinklookup.core.live;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Follows the source of a job's live table, on a thread of its own. */
public interface TableReader extends Closeable {
  /** Opens a reader where the job runs. */
  interface Factory extends Serializable {
    /** Pass what was last {@linkplain Output#commit committed}, or null to start afresh. */
    TableReader open(byte @Nullable [] position) throws IOException;
  }

  /** Where a reader's messages go. Both methods wait while the job is behind. */
  interface Output {
    void send(TableMessage message) throws InterruptedException;

    /**
     * A reader that is opened at this position sends what follows. What was sent after it may come
     * twice.
     */
    void commit(byte[] position) throws InterruptedException;
  }

  /**
   * Sends what is new, or waits a moment if nothing is. A source that cannot be reached is no
   * exception: the reader warns, and claims no progress.
   */
  void poll(Output out) throws IOException, InterruptedException;
}
