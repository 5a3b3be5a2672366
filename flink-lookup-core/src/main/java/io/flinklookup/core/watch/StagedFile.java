package io.flinklookup.core.watch;

import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A table's file that has been read to its end without a fault. Its rows wait on disk, so that a
 * broken file sends none, and a large one takes no heap.
 */
final class StagedFile implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final DataFile file;
  private final Path spool;
  private final NavigableMap<Long, Digest> snapshots = new TreeMap<>();
  private Digest digest = Digest.NONE;
  private long rowsKnown;
  private long revision;

  private StagedFile(DataFile file) throws IOException {
    this.file = file;
    this.spool = Files.createTempFile("flink-lookup-rows-", "");
  }

  /**
   * Reads the file.
   *
   * @param known an earlier reading: if the file still starts with its rows, only the rest are new,
   *     and they join its revision
   * @throws io.flinklookup.core.problem.InputException if it is broken
   */
  static StagedFile read(
      Storage storage,
      TableDefinition table,
      List<FieldPath> columns,
      DataFile file,
      long effective,
      long revision,
      Ledger.@Nullable Entry known)
      throws IOException {
    boolean snapshots = table.validity().history() == History.SNAPSHOTS;
    var staged = new StagedFile(file);
    staged.revision = revision;
    var decoder = new RowDecoder(table, columns);
    try (var out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(staged.spool), BUFFER_BYTES))) {
      decoder.read(
          storage,
          file,
          effective,
          (key, version, position) -> {
            staged.note(key, version, snapshots, known);
            try {
              Stored.writeBytes(
                  Slice.of(SourcedRows.put(key, version, position, staged.revision).encode()), out);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      if (snapshots) {
        decoder.requireColumns();
      }
      return staged;
    } catch (RuntimeException | IOException e) {
      staged.close();
      throw e;
    }
  }

  DataFile file() {
    return file;
  }

  long revision() {
    return revision;
  }

  Digest digest() {
    return digest;
  }

  /** Its rows of each snapshot. */
  NavigableMap<Long, Digest> snapshots() {
    return snapshots;
  }

  /** Sends the new rows whose effective times pass the test. */
  void send(LongPredicate times, TableReader.Output out) throws IOException, InterruptedException {
    try (var in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(spool), BUFFER_BYTES))) {
      for (long row = 0; row < digest.rows(); row++) {
        var put = (TableMessage.Put) TableMessage.decode(Stored.readBytes(in));
        if (row >= rowsKnown && times.test(put.version().effective())) {
          out.send(put);
        }
      }
    }
  }

  private void note(
      Key key, Version<Slice> version, boolean inSnapshot, Ledger.@Nullable Entry known) {
    Slice values = version.row();
    var row =
        new Digest(
            1,
            Hashing.komihash5_0(key.hash())
                .hashBytesToLong(values.array(), values.from(), values.length()));
    if (inSnapshot) {
      snapshots.merge(version.effective(), row, Digest::then);
    }
    digest =
        digest
            .then(row)
            .then(new Digest(0, version.effective()))
            .then(new Digest(0, version.deleted() ? Times.NONE : version.until()));
    if (known != null && digest.equals(known.digest())) {
      revision = known.revision();
      rowsKnown = digest.rows();
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(spool);
  }
}
