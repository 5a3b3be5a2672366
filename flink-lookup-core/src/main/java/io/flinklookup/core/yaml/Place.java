package io.flinklookup.core.yaml;

/** A place in a YAML file. Lines and columns start at 1; line 0 stands for no line at all. */
public record Place(String file, int line, int column) {
  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line + ":" + column;
  }
}
