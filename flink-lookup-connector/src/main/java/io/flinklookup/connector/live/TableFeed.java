package io.flinklookup.connector.live;

import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;

/**
 * How the elements of a stream make a table.
 *
 * @param <R> the type of the elements
 */
public interface TableFeed<R> extends Serializable {
  /** Passes on what the element says. */
  void translate(R element, Consumer<TableMessage> out) throws IOException;

  /** What a watermark proves; {@link Times#NONE} if nothing. */
  long completeThroughWatermark(long millis);

  /** Whether the end of a bounded stream says that no further row will ever come. */
  boolean isWholeAtItsEnd();

  /**
   * The encoded messages of a {@link io.flinklookup.core.live.TableReader}, which state their own
   * completeness.
   */
  record OfMessages() implements TableFeed<byte[]> {
    @Override
    public void translate(byte[] element, Consumer<TableMessage> out) {
      out.accept(TableMessage.decode(element));
    }

    @Override
    public long completeThroughWatermark(long millis) {
      return Times.NONE;
    }

    @Override
    public boolean isWholeAtItsEnd() {
      return false;
    }
  }
}
