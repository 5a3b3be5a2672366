package io.flinklookup.jobs.cli;

import java.net.URI;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** The local disk under another scheme, so that it is reached only through Flink's interface. */
public final class OtherFileSystem implements FileSystemFactory {
  static final String SCHEME = "other";

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileSystem create(URI uri) {
    return new LocalFileSystem();
  }
}
