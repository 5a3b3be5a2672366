package io.flinklookup.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Files that a test makes up. Their paths are their names. */
public final class MemoryStorage implements Storage {
  private static final long serialVersionUID = 1L;

  private final Map<String, byte[]> files = new TreeMap<>();

  public DataFile put(String name, String text) {
    return put(name, text.getBytes(UTF_8));
  }

  public DataFile put(String name, byte[] bytes) {
    files.put(name, bytes);
    return new DataFile(name, name, bytes.length, 0, 0);
  }

  public List<DataFile> files() {
    return files.entrySet().stream()
        .map(f -> new DataFile(f.getKey(), f.getKey(), f.getValue().length, 0, 0))
        .toList();
  }

  @Override
  public Entry find(String path) {
    return files.containsKey(path) ? new Entry(path, false, files.get(path).length, 0, 0) : null;
  }

  @Override
  public List<Entry> list(String folder) {
    return files.keySet().stream().map(this::find).toList();
  }

  @Override
  public InputStream open(String path, long offset) {
    byte[] bytes = files.get(path);
    return new ByteArrayInputStream(bytes, (int) offset, bytes.length - (int) offset);
  }
}
