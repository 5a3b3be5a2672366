package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.source.LoneSource;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Emits a scan from one subtask. Its position is the number of rows so far, in a table of that
 * fingerprint.
 */
record ScanSource(ScanRows rows) implements LoneSource<RowData, ScanSource.Emitted> {
  record Emitted(long count, long fingerprint) implements SourceSplit {
    @Override
    public String splitId() {
      return "scan";
    }
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<RowData, Emitted> createReader(SourceReaderContext context) {
    return new ScanReader(rows, context);
  }

  @Override
  public SimpleVersionedSerializer<Emitted> getSplitSerializer() {
    return new EmittedSerializer();
  }

  private static final class ScanReader implements SourceReader<RowData, Emitted> {
    private final ScanRows rows;
    private final SourceReaderContext context;
    private @Nullable Iterator<RowData> unsent;
    private long emitted;
    private long fingerprint;

    ScanReader(ScanRows rows, SourceReaderContext context) {
      this.rows = rows;
      this.context = context;
    }

    @Override
    public void start() {}

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) throws IOException {
      if (context.getIndexOfSubtask() > 0) {
        return InputStatus.END_OF_INPUT;
      }
      if (unsent == null) {
        rows.table().open(context.metricGroup());
        if (emitted > 0 && fingerprint != rows.table().table().fingerprint()) {
          throw new SuppressRestartsException(
              new InputException(
                  "table `" + rows.table().route().first().table() + "`",
                  "has changed since its scan began, so the scan cannot carry on; start the statement afresh"));
        }
        fingerprint = rows.table().table().fingerprint();
        unsent = rows.iterator();
        for (long skipped = 0; skipped < emitted && unsent.hasNext(); skipped++) {
          unsent.next();
        }
      }
      if (!unsent.hasNext()) {
        return InputStatus.END_OF_INPUT;
      }
      output.collect(unsent.next());
      emitted++;
      return InputStatus.MORE_AVAILABLE;
    }

    @Override
    public List<Emitted> snapshotState(long checkpoint) {
      return List.of(new Emitted(emitted, fingerprint));
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void addSplits(List<Emitted> restored) {
      for (Emitted position : restored) {
        if (position.count() > emitted) {
          emitted = position.count();
          fingerprint = position.fingerprint();
        }
      }
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {
      rows.table().close();
    }
  }

  private static final class EmittedSerializer implements SimpleVersionedSerializer<Emitted> {
    @Override
    public int getVersion() {
      return 2;
    }

    @Override
    public byte[] serialize(Emitted position) {
      return ByteBuffer.allocate(2 * Long.BYTES)
          .putLong(position.count())
          .putLong(position.fingerprint())
          .array();
    }

    @Override
    public Emitted deserialize(int version, byte[] bytes) throws IOException {
      Stored.requireVersion(version, getVersion(), "scan positions");
      ByteBuffer stored = ByteBuffer.wrap(bytes);
      return new Emitted(stored.getLong(), stored.getLong());
    }
  }
}
