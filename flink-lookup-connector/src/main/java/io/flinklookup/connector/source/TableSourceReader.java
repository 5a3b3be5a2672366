package io.flinklookup.connector.source;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/** Hands the task what a {@link TableReader} finds on its own thread. */
final class TableSourceReader implements SourceReader<byte[], TableSource.Bookmark> {
  private static final int MESSAGES_A_BATCH = 1_000;

  /** A checkpoint never falls between its messages and its position. */
  private record Batch(List<byte[]> messages, @Nullable Slice position) {}

  private final TableSource source;
  private final BlockingQueue<Batch> batches = new ArrayBlockingQueue<>(2);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final Thread thread;
  private volatile CompletableFuture<Void> available = new CompletableFuture<>();
  private @Nullable Slice position;

  TableSourceReader(TableSource source) {
    this.source = source;
    this.thread = new Thread(this::follow, "table of " + source.step());
    thread.setDaemon(true);
  }

  /** Flink passes a restored bookmark before it starts the reader. */
  @Override
  public void addSplits(List<TableSource.Bookmark> restored) {
    if (!restored.get(0).shape().equals(source.shape())) {
      throw new SuppressRestartsException(
          new InputException(
              "step `" + source.step() + "`",
              "the savepoint holds its table as {%s}, and the job now says {%s}; restore it as it was, or start afresh"
                  .formatted(restored.get(0).shape(), source.shape())));
    }
    position = restored.get(0).position();
  }

  @Override
  public void start() {
    thread.start();
  }

  @Override
  public InputStatus pollNext(ReaderOutput<byte[]> out) throws Exception {
    // In this order, so that a batch or an end that comes meanwhile completes the new future.
    available = available.isDone() ? new CompletableFuture<>() : available;
    boolean over = ended.isDone();
    Batch batch = batches.poll();
    if (batch != null) {
      batch.messages().forEach(out::collect);
      position = batch.position() == null ? position : batch.position();
      return InputStatus.MORE_AVAILABLE;
    }
    if (over) {
      ended.get();
      return InputStatus.END_OF_INPUT;
    }
    return InputStatus.NOTHING_AVAILABLE;
  }

  private void follow() {
    try (TableReader reader = source.readers().open(position == null ? null : position.copy())) {
      var out = new Batching();
      TableSource.End end = source.end();
      while (end == null
          || out.completeThrough == Times.NONE
          || (out.completeThrough < end.through() && System.currentTimeMillis() < end.deadline())) {
        reader.poll(out);
      }
      ended.complete(null);
    } catch (InputException e) {
      ended.completeExceptionally(new SuppressRestartsException(e));
    } catch (Throwable e) {
      ended.completeExceptionally(e);
    }
    available.complete(null);
  }

  @Override
  public List<TableSource.Bookmark> snapshotState(long checkpoint) {
    return position == null
        ? List.of()
        : List.of(new TableSource.Bookmark(source.shape(), position));
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return batches.isEmpty() && !ended.isDone()
        ? available
        : CompletableFuture.completedFuture(null);
  }

  @Override
  public void notifyNoMoreSplits() {}

  @Override
  public void close() throws InterruptedException {
    thread.interrupt();
    thread.join(TimeUnit.SECONDS.toMillis(5));
  }

  private final class Batching implements TableReader.Output {
    private List<byte[]> messages = new ArrayList<>();
    private long completeThrough = Times.NONE;

    @Override
    public void send(TableMessage message) throws InterruptedException {
      if (message instanceof TableMessage.Complete complete) {
        completeThrough = complete.time();
      }
      messages.add(message.encode());
      if (messages.size() == MESSAGES_A_BATCH) {
        handOver(null);
      }
    }

    @Override
    public void commit(byte[] reached) throws InterruptedException {
      handOver(Slice.of(reached));
    }

    private void handOver(@Nullable Slice reached) throws InterruptedException {
      batches.put(new Batch(messages, reached));
      messages = new ArrayList<>();
      available.complete(null);
    }
  }
}
