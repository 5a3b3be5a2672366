package io.flinklookup.core.file;

import java.io.Serializable;
import java.util.Locale;

/**
 * One file of events or rows.
 *
 * @param path where it is
 * @param name what messages call it: its path as the job wrote it
 */
public record DataFile(String path, String name, long size) implements Serializable {
  public boolean isGzip() {
    return path.toLowerCase(Locale.ROOT).endsWith(".gz");
  }
}
