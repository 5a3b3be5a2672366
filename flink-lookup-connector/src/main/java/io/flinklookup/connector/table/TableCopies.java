package io.flinklookup.connector.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.DataInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * The files of loaded tables, each kept once under the hash of its content, beside a job's
 * checkpoints. All TaskManagers and all restores read these, whatever becomes of the originals.
 */
public record TableCopies(String folder) {
  private static final int VERSION = 1;

  /** Empty if the job has no folder for checkpoints. */
  public static Optional<TableCopies> of(ReadableConfig config) {
    return config
        .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
        .map(checkpoints -> new TableCopies(checkpoints + "/tables"));
  }

  /** The same table, read from copies of its files. */
  public PinnedTable keep(PinnedTable table) {
    TableContent content = table.content();
    try {
      List<DataFile> copies = new ArrayList<>();
      for (DataFile file : content.files()) {
        copies.add(file.path().startsWith(folder + "/") ? file : copy(content.storage(), file));
      }
      try (OutputStream out = create(lastOf(content.definition().name()))) {
        out.write(encode(copies));
      }
      return new PinnedTable(content.withFiles(copies), table.fingerprint(), true);
    } catch (IOException e) {
      throw InputException.at(folder, e);
    }
  }

  /** The copies that were last kept of the table, which a restore most likely needs. */
  public Optional<List<DataFile>> last(String table) {
    var storage = new FlinkStorage();
    try {
      if (storage.find(lastOf(table)) == null) {
        return Optional.empty();
      }
      try (InputStream in = storage.open(lastOf(table), 0)) {
        return Optional.of(decode(in.readAllBytes()));
      }
    } catch (IOException e) {
      throw InputException.at(lastOf(table), e);
    }
  }

  public static byte[] encode(List<DataFile> files) throws IOException {
    return Stored.write(
        VERSION,
        out -> {
          out.writeInt(files.size());
          for (DataFile file : files) {
            file.write(out);
          }
        });
  }

  public static List<DataFile> decode(byte[] bytes) throws IOException {
    DataInput in = Stored.read(VERSION, "table files", bytes);
    List<DataFile> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(DataFile.read(in));
    }
    return files;
  }

  private DataFile copy(Storage storage, DataFile file) throws IOException {
    var partial = new Path(folder, "_partial-" + UUID.randomUUID());
    try {
      MessageDigest hash = sha256();
      try (InputStream in = new DigestInputStream(storage.open(file.path(), 0), hash);
          OutputStream out = create(partial.toString())) {
        in.transferTo(out);
      }
      if (!file.isUnchanged(storage)) {
        throw new InputException(file.name(), "changed while it was loaded; start the job again");
      }
      String path = folder + "/" + HexFormat.of().formatHex(hash.digest());
      if (storage.find(path) == null && !partial.getFileSystem().rename(partial, new Path(path))) {
        throw new IOException("could not move " + partial + " to " + path);
      }
      return new DataFile(path, file.name(), file.size(), 0, 0);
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

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has it", e);
    }
  }
}
