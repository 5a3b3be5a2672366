package io.flinklookup.connector.serial;

import io.flinklookup.core.hold.Held;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputView;

/**
 * How events become bytes while they wait, and batches again afterwards. It serves one thread.
 *
 * @param <B> a batch of events
 */
public interface HeldForm<B> extends Serializable {
  /**
   * Takes the batches.
   *
   * @param <B> a batch of events
   */
  interface Batches<B> {
    void accept(B events, long timestamp);
  }

  /** Says whether bytes that were stored earlier can still be read. */
  TypeSerializer<B> serializer();

  void write(B events, int index, DataOutputView out) throws IOException;

  /** The timestamp behind which the watermark must stay while the event waits. */
  long timestamp(B events, int index, long ofRecord);

  /** The event reaches the batches now, or by the next {@link #flush}. */
  void read(Held event, Batches<B> out) throws IOException;

  void flush(Batches<B> out);
}
