package io.flinklookup.core.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files of this machine. Links are followed. */
public final class LocalStorage implements Storage {
  private static final long serialVersionUID = 1L;
  private static final String CHANGED =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
          ? "unix:ctime"
          : "lastModifiedTime";

  @Override
  public @Nullable Entry find(String path) throws IOException {
    Path file = Path.of(path);
    return Files.notExists(file) ? null : entry(file);
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder))) {
      for (Path file : files) {
        // A broken link is listed, so that reading it fails by name.
        entries.add(
            Files.exists(file)
                ? entry(file)
                : new Entry(file.getFileName().toString(), false, 0, 0, 0));
      }
    }
    return entries;
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    return Channels.newInputStream(FileChannel.open(Path.of(path)).position(offset));
  }

  private static Entry entry(Path file) throws IOException {
    BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
    if (found.isOther()) {
      throw new IOException(file + " is a pipe or a device; save its content to a file");
    }
    var changed = (FileTime) Files.getAttribute(file, CHANGED);
    return new Entry(
        Objects.toString(file.getFileName(), ""),
        found.isDirectory(),
        found.size(),
        found.lastModifiedTime().toMillis(),
        changed.toMillis());
  }
}
