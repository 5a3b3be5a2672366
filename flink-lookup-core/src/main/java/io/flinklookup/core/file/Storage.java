package io.flinklookup.core.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where files are read from. Paths are absolute, or URIs, with {@code /} between their parts. */
public interface Storage extends Serializable {
  /**
   * A file or folder. Times are milliseconds.
   *
   * @param changed when anything about it last changed. Where the file system keeps that apart from
   *     the modification time, no program can set it back.
   */
  record Entry(String name, boolean folder, long size, long modified, long changed) {}

  /** What is at the path; null if nothing is. */
  @Nullable Entry find(String path) throws IOException;

  /** What the folder holds, in any order. */
  List<Entry> list(String folder) throws IOException;

  InputStream open(String path, long offset) throws IOException;
}
