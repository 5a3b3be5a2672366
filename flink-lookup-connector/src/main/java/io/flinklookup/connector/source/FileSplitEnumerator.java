package io.flinklookup.connector.source;

import io.flinklookup.core.read.FilePart;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/** Hands out the parts of the input in order, to whichever subtask asks. */
final class FileSplitEnumerator implements SplitEnumerator<FileSplit, List<FilePart>> {
  /** Asking for work takes longer than reading a small file, so these go out several at a time. */
  private static final long BYTES_A_SPLIT = 1 << 20;

  private static final int MOST_PARTS_A_SPLIT = 100;

  private final SplitEnumeratorContext<FileSplit> context;
  private final Deque<FilePart> unassigned;
  private final Set<Integer> busy = new HashSet<>();
  private final Deque<Integer> waiting = new ArrayDeque<>();

  FileSplitEnumerator(SplitEnumeratorContext<FileSplit> context, List<FilePart> parts) {
    this.context = context;
    this.unassigned = new ArrayDeque<>(parts);
  }

  @Override
  public void addReader(int subtask) {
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
    // All end together: a checkpoint holds no state of a finished subtask, so its counts would be
    // lost.
    while (busy.isEmpty() && !waiting.isEmpty()) {
      context.signalNoMoreSplits(waiting.remove());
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
      bytes += part.file().size();
    }
    return new FileSplit(parts);
  }

  @Override
  public List<FilePart> snapshotState(long checkpoint) {
    return List.copyOf(unassigned);
  }

  @Override
  public void start() {}

  @Override
  public void close() {}
}
