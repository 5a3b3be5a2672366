package io.flinklookup.connector.storage;

import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.file.Storage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads URIs through Flink's file systems. Plain paths go to the JDK, because Flink cannot list a
 * folder that holds a name with a colon, such as a snapshot named by its time.
 */
public final class FlinkStorage implements Storage {
  private static final long serialVersionUID = 1L;

  private final Storage local = new LocalStorage();

  @Override
  public @Nullable Entry find(String path) throws IOException {
    if (isPlain(path)) {
      return local.find(path);
    }
    var uri = new Path(path);
    return uri.getFileSystem().exists(uri) ? entry(uri.getFileSystem().getFileStatus(uri)) : null;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    if (isPlain(folder)) {
      return local.list(folder);
    }
    var uri = new Path(folder);
    FileStatus[] found = uri.getFileSystem().listStatus(uri);
    if (found == null) {
      throw new IOException("the folder cannot be listed");
    }
    return Arrays.stream(found).map(FlinkStorage::entry).toList();
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    if (isPlain(path)) {
      return local.open(path, offset);
    }
    var uri = new Path(path);
    FSDataInputStream in = uri.getFileSystem().open(uri);
    in.seek(offset);
    return in;
  }

  /** One spelling for each place, so that paths can be compared. Local links are followed. */
  public static String canonical(String path) throws IOException {
    URI uri = new Path(path).toUri();
    return isPlain(path) || "file".equals(uri.getScheme())
        ? new File(isPlain(path) ? path : uri.getPath()).getCanonicalPath()
        : new Path(path).toString();
  }

  private static boolean isPlain(String path) {
    return path.startsWith("/");
  }

  private static Entry entry(FileStatus status) {
    return new Entry(
        status.getPath().getName(),
        status.isDir(),
        status.getLen(),
        status.getModificationTime(),
        status.getModificationTime());
  }
}
