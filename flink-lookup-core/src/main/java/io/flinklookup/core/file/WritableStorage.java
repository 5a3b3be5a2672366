package io.flinklookup.core.file;

import java.io.IOException;
import java.io.OutputStream;

/** Where files are also written. */
public interface WritableStorage extends Storage {
  /** Starts a file, and the folders above it. It is safely stored once the stream is closed. */
  OutputStream create(String path) throws IOException;

  /**
   * Gives a whole file a further or a new name in one step, unless that is taken; false if it is.
   */
  boolean publish(String file, String name) throws IOException;

  /** Deletes the file, if it is there. */
  void delete(String path) throws IOException;

  /** One spelling for each place, so that paths can be compared. */
  default String canonicalPath(String path) throws IOException {
    return path;
  }
}
