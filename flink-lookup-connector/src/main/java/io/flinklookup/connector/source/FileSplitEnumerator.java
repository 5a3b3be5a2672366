package io.flinklookup.connector.source;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.watch.WatchedEvents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Hands out the parts of the input in order, to whichever subtask asks. */
final class FileSplitEnumerator implements SplitEnumerator<FileSplit, Unread> {
  /** Asking for work takes longer than reading a small file, so these go out several at a time. */
  private static final long BYTES_A_SPLIT = 1 << 20;

  private static final int MOST_PARTS_A_SPLIT = 100;

  private final SplitEnumeratorContext<FileSplit> context;
  private final Deque<FilePart> unassigned;
  private final Set<Integer> busy = new HashSet<>();
  private final Deque<Integer> waiting = new ArrayDeque<>();

  private final Map<Integer, Long> told = new HashMap<>();
  private final EventFiles input;
  private Slice watched;
  private boolean exhausted;
  private long latestTime = Long.MIN_VALUE;

  FileSplitEnumerator(SplitEnumeratorContext<FileSplit> context, EventFiles input, Unread unread) {
    this.context = context;
    this.input = input;
    this.unassigned = new ArrayDeque<>(unread.parts());
    this.watched = unread.watched();
  }

  @Override
  public void start() {
    EventFiles.Watch watch = input.watch();
    if (watch == null) {
      return;
    }
    try {
      var files =
          new WatchedEvents(
              input.storage(), watch.files(), input.reading(), watch.interval(), watched.copy());
      context.callAsync(
          () -> files.poll(System.currentTimeMillis()),
          this::found,
          0,
          watch.interval().toMillis());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void found(WatchedEvents.Found found, @Nullable Throwable error) {
    if (error != null) {
      throw new FlinkRuntimeException("The input could not be watched", error);
    }
    unassigned.addAll(found.parts());
    watched = found.position();
    exhausted = found.exhausted();
    serve();
  }

  @Override
  public void handleSourceEvent(int subtask, SourceEvent event) {
    latestTime = Math.max(latestTime, ((LatestTime) event).millis());
  }

  @Override
  public void addReader(int subtask) {
    told.remove(subtask);
    // It may have restored work of its own.
    busy.add(subtask);
  }

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {
    busy.remove(subtask);
    waiting.add(subtask);
    serve();
  }

  @Override
  public void addSplitsBack(List<FileSplit> splits, int subtask) {
    busy.remove(subtask);
    waiting.remove(subtask);
    splits.forEach(split -> unassigned.addAll(split.parts()));
  }

  private void serve() {
    waiting.retainAll(context.registeredReaders().keySet());
    while (!waiting.isEmpty() && !unassigned.isEmpty()) {
      int subtask = waiting.remove();
      busy.add(subtask);
      context.assignSplit(nextSplit(), subtask);
    }
    if (input.watch() != null) {
      if (exhausted
          && latestTime > Long.MIN_VALUE
          && waiting.size() == context.currentParallelism()) {
        waiting.forEach(this::tellLatestTime);
      }
      return;
    }
    // All end together: a checkpoint holds no state of a finished subtask, so its counts would be
    // lost.
    while (busy.isEmpty() && !waiting.isEmpty()) {
      context.signalNoMoreSplits(waiting.remove());
    }
  }

  /** Only once: an event for a reader that has just stopped with a savepoint fails the job. */
  private void tellLatestTime(int subtask) {
    if (!Objects.equals(told.put(subtask, latestTime), latestTime)) {
      context.sendEventToSourceReader(subtask, new LatestTime(latestTime));
    }
  }

  private FileSplit nextSplit() {
    int most =
        Math.min(MOST_PARTS_A_SPLIT, Math.max(1, unassigned.size() / context.currentParallelism()));
    List<FilePart> parts = new ArrayList<>();
    long bytes = 0;
    while (parts.size() < most && bytes < BYTES_A_SPLIT) {
      FilePart part = unassigned.remove();
      parts.add(part);
      bytes += Math.min(part.to(), part.file().size()) - part.from();
    }
    return new FileSplit(parts);
  }

  @Override
  public Unread snapshotState(long checkpoint) {
    return new Unread(List.copyOf(unassigned), watched);
  }

  @Override
  public void close() {}
}
