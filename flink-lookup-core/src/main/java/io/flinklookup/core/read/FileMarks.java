package io.flinklookup.core.read;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** Knows a watched file again when it has grown, moved or been packed. */
public record FileMarks(Storage storage, DataFile file, ReadOptions options) {
  private static final int SAMPLE_BYTES = 4096;

  /** A hash of both ends of its first bytes. */
  public long mark(long length) throws IOException {
    return mark(length, offset -> storage.open(file.path(), offset));
  }

  /** The {@link #mark} that its text would have as a plain file. */
  public long markOfText(long length) throws IOException {
    return mark(length, offset -> new FileText(storage, file, options, offset).stream());
  }

  /** All files in its folder, hidden ones too; none if that cannot be listed. */
  public List<DataFile> neighbours() {
    String folder = file.path().substring(0, file.path().lastIndexOf('/') + 1);
    try {
      return storage.list(folder).stream()
          .filter(entry -> !entry.folder())
          .map(entry -> DataFile.of(folder + entry.name(), file.name(), entry))
          .toList();
    } catch (IOException gone) {
      return List.of();
    }
  }

  /**
   * The part in the file that now has what this marked one had, as after the rotation of a log.
   *
   * @throws InputException if none of the files has
   */
  public FilePart locate(FilePart part, FileSet files) {
    DataFile found =
        isAt(file.path())
            ? file
            : Stream.concat(neighbours().stream(), files.listWatched(storage).stream())
                .filter(other -> other.size() >= file.size() && isAt(other.path()))
                .findFirst()
                .map(other -> file.at(other.path()))
                .orElseThrow(
                    () ->
                        new InputException(
                            file.name(), "was removed or replaced before it was read"));
    return new FilePart(found, part.from(), part.to(), part.origin(), part.linesBefore());
  }

  private boolean isAt(String path) {
    try {
      return new FileMarks(storage, file.at(path), options).mark(file.size()) == file.mark();
    } catch (IOException notThere) {
      return false;
    }
  }

  private static long mark(long length, IOFunction<Long, InputStream> open) throws IOException {
    HashStream64 hash = Hashing.komihash5_0().hashStream();
    for (long from : List.of(0L, Math.max(0, length - SAMPLE_BYTES))) {
      try (InputStream in = open.apply(from)) {
        hash.putByteArray(in.readNBytes((int) Math.min(length, SAMPLE_BYTES)));
      }
    }
    return hash.getAsLong();
  }
}
