package io.flinklookup.connector.storage;

import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.file.WritableStorage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads URIs through Flink's file systems. Plain paths go to the JDK, because Flink cannot list a
 * folder that holds a name with a colon, such as a snapshot named by its time.
 */
public record FlinkStorage() implements WritableStorage {
  private static final WritableStorage LOCAL = new LocalStorage();

  @Override
  public @Nullable Entry find(String path) throws IOException {
    if (isPlain(path)) {
      return LOCAL.find(path);
    }
    var uri = new Path(path);
    return uri.getFileSystem().exists(uri) ? entry(uri.getFileSystem().getFileStatus(uri)) : null;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    if (isPlain(folder)) {
      return LOCAL.list(folder);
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
      return LOCAL.open(path, offset);
    }
    var uri = new Path(path);
    FSDataInputStream in = uri.getFileSystem().open(uri);
    in.seek(offset);
    return in;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    if (isLocal(path)) {
      return LOCAL.create(canonical(path));
    }
    var uri = new Path(path);
    return uri.getFileSystem().create(uri, FileSystem.WriteMode.NO_OVERWRITE);
  }

  @Override
  public boolean publish(String file, String name) throws IOException {
    if (isLocal(name)) {
      return LOCAL.publish(canonical(file), canonical(name));
    }
    var target = new Path(name);
    FileSystem system = target.getFileSystem();
    system.mkdirs(target.getParent());
    // Some file systems replace the target of a rename.
    if (!system.exists(target) && system.rename(new Path(file), target)) {
      return true;
    }
    if (system.exists(target)) {
      return false;
    }
    throw new IOException("could not move " + file + " to " + name);
  }

  @Override
  public void delete(String path) throws IOException {
    if (isLocal(path)) {
      LOCAL.delete(canonical(path));
    } else {
      var uri = new Path(path);
      uri.getFileSystem().delete(uri, false);
    }
  }

  @Override
  public String canonicalPath(String path) throws IOException {
    return canonical(path);
  }

  /** One spelling for each place, so that paths can be compared. Local links are followed. */
  public static String canonical(String path) throws IOException {
    return isLocal(path)
        ? new File(isPlain(path) ? path : new Path(path).toUri().getPath()).getCanonicalPath()
        : new Path(path).toString();
  }

  private static boolean isLocal(String path) {
    return isPlain(path) || "file".equals(new Path(path).toUri().getScheme());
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
