package io.flinklookup.connector.source;

import io.flinklookup.core.enrich.Watermarks;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of a job's input, and how they are read.
 *
 * @param files in the order in which they are to be read
 * @param watch null if the files are read once
 */
public record EventFiles(
    Storage storage,
    List<DataFile> files,
    ReadOptions reading,
    Schema schema,
    @Nullable Watch watch)
    implements Serializable {
  /**
   * How files are followed.
   *
   * @param watermarks null if nothing needs them
   */
  public record Watch(FileSet files, Duration interval, @Nullable Watermarks watermarks)
      implements Serializable {}

  private static final long SMALLEST_PART = 1 << 20;
  private static final long LARGEST_PART = 32 << 20;

  /** Enough parts that no subtask is left with a long one while the others have finished. */
  private static final int PARTS_A_SUBTASK = 8;

  public long bytes() {
    return files.stream().mapToLong(DataFile::size).sum();
  }

  /** The work, in pieces for so many subtasks to share. */
  public List<FilePart> parts(int parallelism) {
    long share = Math.max(SMALLEST_PART, bytes() / parallelism / PARTS_A_SUBTASK);
    List<FilePart> parts = new ArrayList<>();
    for (DataFile file : files) {
      if (parallelism > 1 && file.size() >= 2 * share && reading.canSplit(storage, file)) {
        parts.addAll(FilePart.split(file, Math.min(LARGEST_PART, share)));
      } else {
        parts.add(FilePart.whole(file));
      }
    }
    return parts;
  }
}
