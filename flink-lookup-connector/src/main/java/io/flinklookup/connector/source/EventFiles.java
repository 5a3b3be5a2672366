package io.flinklookup.connector.source;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The files of a job's input, and how they are read.
 *
 * @param files in the order in which they are to be read
 */
public record EventFiles(Storage storage, List<DataFile> files, ReadOptions reading, Schema schema)
    implements Serializable {
  private static final long SMALLEST_PART = 1 << 20;
  private static final long LARGEST_PART = 32 << 20;

  /** Enough parts that no subtask is left with a long one while the others have finished. */
  private static final int PARTS_A_SUBTASK = 8;

  public long bytes() {
    return files.stream().mapToLong(DataFile::size).sum();
  }

  /** The work, in pieces for so many subtasks to share. */
  public List<FilePart> parts(int parallelism) {
    long size =
        Math.min(LARGEST_PART, Math.max(SMALLEST_PART, bytes() / parallelism / PARTS_A_SUBTASK));
    return files.stream()
        .flatMap(
            file ->
                reading.canSplit(file)
                    ? FilePart.split(file, size).stream()
                    : Stream.of(FilePart.whole(file)))
        .toList();
  }
}
