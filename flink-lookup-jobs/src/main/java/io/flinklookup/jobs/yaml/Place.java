package io.flinklookup.jobs.yaml;

/** A place in a job file. Lines and columns start at 1. */
public record Place(String file, int line, int column) {
  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
