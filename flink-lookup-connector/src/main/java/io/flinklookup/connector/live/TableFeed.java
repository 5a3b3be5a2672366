package io.flinklookup.connector.live;

import io.flinklookup.core.live.TableMessage;
import java.io.IOException;
import java.io.Serializable;

/**
 * How the elements of a stream make a table.
 *
 * @param <R> the type of the elements
 */
public interface TableFeed<R> extends Serializable {
  /**
   * For a marker, the time through which it says the table is complete; else {@link Times#NONE}.
   */
  long completeThrough(R element);

  /** For the end of a snapshot, the snapshot's time; else {@link Times#NONE}. */
  long endsSnapshot(R element);

  /** The row that any other element is. */
  TableMessage.Put row(R element) throws IOException;

  /** What a watermark proves; {@link Times#NONE} if nothing. */
  long completeThroughWatermark(long millis);
}
