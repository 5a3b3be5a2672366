package io.flinklookup.connector.source;

import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** For a source whose one reader keeps its own position. Flink still needs something to store. */
final class NoEnumerator<S extends SourceSplit> implements SplitEnumerator<S, Boolean> {
  @Override
  public void start() {}

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {}

  @Override
  public void addSplitsBack(List<S> splits, int subtask) {}

  @Override
  public void addReader(int subtask) {}

  @Override
  public Boolean snapshotState(long checkpoint) {
    return true;
  }

  @Override
  public void close() {}

  /** Stores nothing. */
  static final class Serializer implements SimpleVersionedSerializer<Boolean> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Boolean nothing) {
      return new byte[0];
    }

    @Override
    public Boolean deserialize(int version, byte[] bytes) {
      return true;
    }
  }
}
