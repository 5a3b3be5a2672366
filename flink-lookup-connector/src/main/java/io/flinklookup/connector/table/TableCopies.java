package io.flinklookup.connector.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Sha256;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files of loaded tables, each kept once under the hash of its content, beside a job's
 * checkpoints. All TaskManagers and all restores read these, whatever becomes of the originals.
 */
public record TableCopies(String folder) {

  /** Empty if the job has no folder for checkpoints. */
  public static Optional<TableCopies> of(ReadableConfig config) {
    return config
        .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
        .map(checkpoints -> new TableCopies(checkpoints + "/tables"));
  }

  /** The same table, read from a place that will not change. */
  public PinnedTable keep(PinnedTable table) {
    try {
      TableContent kept = table.content().keptIn(this);
      try (OutputStream out = create(lastOf(kept.definition().name()))) {
        out.write(kept.identity());
      }
      return new PinnedTable(kept, table.fingerprint(), true);
    } catch (IOException e) {
      throw InputException.at(folder, e);
    }
  }

  /** The content, or a copy of it if it may change, so that what is loaded is what is kept. */
  public TableContent steady(TableContent content) {
    try {
      return content.mayChange() ? content.keptIn(this) : content;
    } catch (IOException e) {
      throw InputException.at(folder, e);
    }
  }

  /** The identity of what was last kept of the table, which a restore most likely needs. */
  public Optional<byte[]> last(String table) {
    var storage = new FlinkStorage();
    try {
      if (storage.find(lastOf(table)) == null) {
        return Optional.empty();
      }
      try (InputStream in = storage.open(lastOf(table), 0)) {
        return Optional.of(in.readAllBytes());
      }
    } catch (IOException e) {
      throw InputException.at(lastOf(table), e);
    }
  }

  /** Those among which a pinned table's files lie; null unless it has copies. */
  static @Nullable TableCopies of(PinnedTable table) {
    return table.copied() && table.content() instanceof FileContent kept && !kept.files().isEmpty()
        ? new TableCopies(kept.files().get(0).path().replaceFirst("/[^/]*$", ""))
        : null;
  }

  /**
   * A copy that a savepoint names: where it was, or else among these, since the folder may have
   * moved.
   */
  static DataFile find(DataFile copy, @Nullable TableCopies moved) throws IOException {
    String name = copy.path().substring(copy.path().lastIndexOf('/'));
    for (String path : List.of(copy.path(), moved == null ? copy.path() : moved.folder + name)) {
      if (new FlinkStorage().find(path) != null) {
        return copy.at(path);
      }
    }
    throw new InputException(
        copy.name(),
        "the savepoint needs its copy "
            + copy.path()
            + ", which is gone; put that back, or take the table as it now is (--reload-tables, or reloadOnRestore)");
  }

  DataFile copy(Storage storage, DataFile file) throws IOException {
    if (file.path().startsWith(folder + "/")) {
      return file;
    }
    DataFile copy;
    try (InputStream in = storage.open(file.path(), 0)) {
      copy = copy(in, file.name());
    }
    if (!file.isUnchanged(storage)) {
      throw new InputException(file.name(), "changed while it was loaded; start the job again");
    }
    return copy;
  }

  /** Keeps what the stream holds, as a file that messages call so. */
  public DataFile copy(InputStream in, String name) throws IOException {
    var partial = new Path(folder, "_partial-" + UUID.randomUUID());
    var storage = new FlinkStorage();
    try {
      String path;
      try (OutputStream out = create(partial.toString())) {
        path = folder + "/" + Sha256.copy(in, out);
      }
      if (storage.find(path) == null && !partial.getFileSystem().rename(partial, new Path(path))) {
        throw new IOException("could not move " + partial + " to " + path);
      }
      return new DataFile(path, name, requireNonNull(storage.find(path)).size(), 0, 0);
    } finally {
      partial.getFileSystem().delete(partial, false);
    }
  }

  private String lastOf(String table) {
    return folder + "/" + UUID.nameUUIDFromBytes(table.getBytes(UTF_8)) + ".last";
  }

  private static OutputStream create(String file) throws IOException {
    var path = new Path(file);
    return path.getFileSystem().create(path, FileSystem.WriteMode.OVERWRITE);
  }
}
