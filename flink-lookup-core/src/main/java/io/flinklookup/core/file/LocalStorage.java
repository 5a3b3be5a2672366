package io.flinklookup.core.file;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of this machine. Links are followed. */
public record LocalStorage() implements WritableStorage {
  private static final String CHANGED =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
          ? "unix:ctime"
          : "lastModifiedTime";

  @Override
  public @Nullable Entry find(String path) throws IOException {
    Path file = Path.of(path);
    if (Files.notExists(file)) {
      return null;
    }
    return entry(file)
        .orElseThrow(
            () -> new IOException(file + " is a pipe or a device; save its content to a file"));
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder))) {
      for (Path file : files) {
        try {
          entry(file).ifPresent(entries::add);
        } catch (FileSystemException brokenLinkOrGone) {
          // It is listed, so that reading it fails by name.
          entries.add(new Entry(file.getFileName().toString(), false, 0, 0, 0));
        }
      }
    }
    return entries;
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    return Channels.newInputStream(FileChannel.open(Path.of(path)).position(offset));
  }

  @Override
  public OutputStream create(String path) throws IOException {
    FileChannel file =
        FileChannel.open(
            withFolders(path), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    return new BufferedOutputStream(Channels.newOutputStream(file)) {
      @Override
      public void close() throws IOException {
        try (file) {
          flush();
          file.force(true);
        }
      }
    };
  }

  /** A link, since a rename would replace a file that came a moment before. */
  @Override
  public boolean publish(String file, String name) throws IOException {
    Path link = withFolders(name);
    try {
      Files.createLink(link, Path.of(file));
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
    try (FileChannel folder = FileChannel.open(requireNonNull(link.getParent()))) {
      folder.force(true);
    }
    return true;
  }

  @Override
  public void delete(String path) throws IOException {
    Files.deleteIfExists(Path.of(path));
  }

  private static Path withFolders(String path) throws IOException {
    Path folder = requireNonNull(Path.of(path).getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return Path.of(path);
  }

  /** Empty for a socket, a pipe or a device. */
  private static Optional<Entry> entry(Path file) throws IOException {
    BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
    if (found.isOther()) {
      return Optional.empty();
    }
    var changed = (FileTime) Files.getAttribute(file, CHANGED);
    return Optional.of(
        new Entry(
            Objects.toString(file.getFileName(), ""),
            found.isDirectory(),
            found.size(),
            found.lastModifiedTime().toMillis(),
            changed.toMillis()));
  }
}
