package io.flinklookup.connector.live;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.Completeness;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.table.History;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Turns a stream into table messages, and emits how far the table is complete as its own watermark,
 * in nanoseconds. It is chained to the stream and never reports idleness, so that Flink hands the
 * lookups the least of all its subtasks' watermarks, and a subtask that falls silent holds them
 * back.
 */
final class TableFeedOperator<R> extends AbstractStreamOperator<byte[]>
    implements OneInputStreamOperator<R, byte[]>, BoundedOneInput {
  private static final long serialVersionUID = 1L;

  private final TableFeed<R> feed;
  private final History history;
  private final boolean wholeAtItsEnd;
  private final List<Key> everywhere;

  @SuppressWarnings("NullAway.Init") // Set in initializeState.
  private transient Completeness completeness;

  @SuppressWarnings("NullAway.Init")
  private transient ListState<long[]> stored;

  private transient long emitted;

  /** A message is sent with each of the keys {@code everywhere} to reach all lookups. */
  TableFeedOperator(
      TableFeed<R> feed, History history, boolean wholeAtItsEnd, List<Key> everywhere) {
    this.feed = feed;
    this.history = history;
    this.wholeAtItsEnd = wholeAtItsEnd;
    this.everywhere = everywhere;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    completeness = new Completeness();
    emitted = Times.NONE;
    stored =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("completeness-v1", long[].class));
    for (long[] state : stored.get()) {
      // After a rescale this subtask may read other parts of the source, for which it cannot vouch.
      if (state[0] == parallelism()) {
        completeness.restore(Arrays.copyOfRange(state, 1, state.length));
      }
    }
  }

  @Override
  public void open() {
    announce();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    stored.update(
        List.of(
            LongStream.concat(LongStream.of(parallelism()), Arrays.stream(completeness.state()))
                .toArray()));
  }

  @Override
  public void processElement(StreamRecord<R> record) throws IOException {
    feed.translate(record.getValue(), this::take);
    announce();
  }

  private void take(TableMessage message) {
    if (message instanceof TableMessage.Complete complete) {
      completeness.claim(complete.time());
    } else if (message instanceof TableMessage.Notice notice) {
      for (int i = 0; i < everywhere.size(); i++) {
        send(notice.to(everywhere.get(i), i == 0));
      }
      if (notice instanceof TableMessage.SnapshotEnd end) {
        completeness.snapshotEnd(end.time());
      }
    } else if (message instanceof TableMessage.Put row) {
      if (history == History.SNAPSHOTS) {
        completeness.snapshotRow(row.version().effective());
      }
      send(row);
    }
  }

  @Override
  public void processWatermark(Watermark mark) {
    // Flink also sends the last watermark when it drains a job, whose table has not ended.
    if (mark.getTimestamp() != Long.MAX_VALUE) {
      completeness.claim(feed.completeThroughWatermark(mark.getTimestamp()));
      announce();
    }
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) {
    // A dead source is idle too.
  }

  @Override
  public void endInput() {
    if (wholeAtItsEnd) {
      completeness.claim(Times.FOREVER);
      announce();
    }
  }

  private void send(TableMessage message) {
    output.collect(new StreamRecord<>(message.encode()));
  }

  private void announce() {
    if (completeness.through() > emitted) {
      emitted = completeness.through();
      output.emitWatermark(new Watermark(emitted));
    }
  }

  private int parallelism() {
    return getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
  }
}
