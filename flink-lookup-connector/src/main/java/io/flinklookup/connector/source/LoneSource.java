package io.flinklookup.connector.source;

import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * A source whose one reader keeps its own position, so that its enumerator has nothing to do.
 *
 * @param <T> what it emits
 * @param <S> the reader's position
 */
public interface LoneSource<T, S extends SourceSplit> extends Source<T, S, Boolean> {
  @Override
  default SplitEnumerator<S, Boolean> createEnumerator(SplitEnumeratorContext<S> context) {
    return new NoEnumerator<>();
  }

  @Override
  default SplitEnumerator<S, Boolean> restoreEnumerator(
      SplitEnumeratorContext<S> context, Boolean nothing) {
    return new NoEnumerator<>();
  }

  @Override
  default SimpleVersionedSerializer<Boolean> getEnumeratorCheckpointSerializer() {
    return new NoEnumerator.Serializer();
  }
}
