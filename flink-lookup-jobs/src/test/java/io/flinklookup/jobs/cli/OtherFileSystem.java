package io.flinklookup.jobs.cli;

import java.io.File;
import java.net.URI;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** The local disk under another scheme, so that it is reached only through Flink's interface. */
public final class OtherFileSystem implements FileSystemFactory {
  static final String SCHEME = "other";

  /**
   * A folder that can be anywhere, so that a savepoint which names it holds no path of a machine.
   */
  static final String MOVABLE = SCHEME + ":/movable";

  static final AtomicReference<java.nio.file.Path> MOVED_TO = new AtomicReference<>();

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileSystem create(URI uri) {
    return new LocalFileSystem() {
      @Override
      public File pathToFile(Path path) {
        return path.toString().startsWith(MOVABLE)
            ? new File(MOVED_TO.get() + path.toString().substring(MOVABLE.length()))
            : super.pathToFile(path);
      }
    };
  }
}
