package io.flinklookup.connector.source;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.schema.Typing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/**
 * Reads on the task's own thread, and fills one block again and again, so that a line is still in
 * the processor's cache when the sink writes it. Flink copies a record that is to be kept.
 */
final class BlockSourceReader implements SourceReader<Block, FileSplit> {
  private final SourceReaderContext context;
  private final EventFiles input;
  private final Deque<FilePart> parts = new ArrayDeque<>();
  private final Block block = new Block();

  private @Nullable OpenPart current;
  private CompletableFuture<Void> answered = CompletableFuture.completedFuture(null);
  private boolean noMoreSplits;

  private record OpenPart(BlockReader reader, Typing typing) {}

  BlockSourceReader(SourceReaderContext context, EventFiles input) {
    this.context = context;
    this.input = input;
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Block> out) {
    if (current == null && !parts.isEmpty()) {
      current = open(parts.remove());
    }
    if (current == null) {
      if (noMoreSplits) {
        return InputStatus.END_OF_INPUT;
      }
      if (answered.isDone()) {
        answered = new CompletableFuture<>();
        context.sendSplitRequest();
      }
      return InputStatus.NOTHING_AVAILABLE;
    }
    if (current.reader().read(block)) {
      current.typing().apply(block);
      out.collect(block);
    } else {
      close();
    }
    return InputStatus.MORE_AVAILABLE;
  }

  private OpenPart open(FilePart part) {
    return new OpenPart(
        new BlockReader(input.storage(), part, input.reading()),
        new Typing(input.schema(), input.reading().formatOf(part.file()) == Format.CSV));
  }

  @Override
  public List<FileSplit> snapshotState(long checkpoint) {
    return Stream.concat(
            Stream.ofNullable(current).map(open -> open.reader().rest()), parts.stream())
        .map(part -> new FileSplit(List.of(part)))
        .toList();
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return answered;
  }

  @Override
  public void addSplits(List<FileSplit> splits) {
    splits.forEach(split -> parts.addAll(split.parts()));
    answered.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    noMoreSplits = true;
    answered.complete(null);
  }

  @Override
  public void start() {}

  @Override
  public void close() {
    if (current != null) {
      current.reader().close();
      current = null;
    }
  }
}
