package io.flinklookup.connector.source;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.enrich.Watermarks;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.schema.Typing;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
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
  private boolean asked;
  private boolean noMoreSplits;
  private long latestTime = Long.MIN_VALUE;
  private long watermark = Long.MIN_VALUE;

  private record OpenPart(BlockReader reader, Typing typing) {}

  BlockSourceReader(SourceReaderContext context, EventFiles input) {
    this.context = context;
    this.input = input;
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Block> out) {
    if (watermark > Long.MIN_VALUE) {
      out.emitWatermark(new Watermark(watermark - 1));
      watermark = Long.MIN_VALUE;
    }
    if (current != null || !parts.isEmpty()) {
      if (fill()) {
        noteTimes();
        out.collect(block);
      }
      return InputStatus.MORE_AVAILABLE;
    }
    if (noMoreSplits) {
      return InputStatus.END_OF_INPUT;
    }
    if (!asked) {
      asked = true;
      context.sendSourceEventToCoordinator(new LatestTime(latestTime));
      context.sendSplitRequest();
    }
    answered = new CompletableFuture<>();
    return InputStatus.NOTHING_AVAILABLE;
  }

  /** A watched file that cannot be read is rejected, so that it stops no other. */
  private boolean fill() {
    FilePart part = current == null ? parts.remove() : current.reader().rest();
    try {
      OpenPart open = current == null ? open(part) : current;
      current = open;
      if (open.reader().read(block)) {
        open.typing().apply(block);
        return true;
      }
      FilePart rest = open.reader().rest();
      if (input.watch() != null && rest.from() < rest.to() && growing(rest).isPlainLines()) {
        throw new InputException(part.file().name(), "was cut short while it was read");
      }
      close();
      return false;
    } catch (InputException e) {
      if (input.watch() == null) {
        throw e;
      }
      close();
      block.clear();
      var position = new Position(new Origin(part.file(), 0), part.from(), part.linesBefore() + 1);
      block
          .unreadable()
          .add(
              new Unreadable(
                  position, "the file is not read from here on: " + e.getMessage(), Slice.of("")));
      return true;
    }
  }

  private void noteTimes() {
    Watermarks watermarks = input.watch() == null ? null : input.watch().watermarks();
    EventTime time = watermarks == null ? null : watermarks.time();
    if (time == EventTime.Stamp.PROCESSING) {
      latestTime = System.currentTimeMillis();
    } else if (time != null) {
      for (int i = 0; i < block.size(); i++) {
        latestTime = Math.max(latestTime, requireNonNull(watermarks).timeOf(block, i));
      }
    }
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    Duration delay = requireNonNull(requireNonNull(input.watch()).watermarks()).delay();
    watermark = ((LatestTime) event).millis() - delay.toMillis();
    answered.complete(null);
  }

  private GrowingFile growing(FilePart part) {
    return new GrowingFile(input.storage(), part.file(), input.reading());
  }

  private OpenPart open(FilePart handedOut) {
    FilePart part =
        input.watch() == null
            ? handedOut
            : growing(handedOut).marks().locate(handedOut, input.watch().files());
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
    asked = false;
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
