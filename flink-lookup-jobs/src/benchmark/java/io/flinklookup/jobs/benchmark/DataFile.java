package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A seeded input file. Its name holds its parameters, so scenarios and invocations share it. */
interface DataFile {
  String fileName();

  void write(Writer out) throws IOException;

  default Path in(Path folder) {
    return folder.resolve(fileName());
  }

  /** Writes under another name first, so that an interrupted run leaves no short file to reuse. */
  default void generateIfAbsent(Path folder) throws IOException {
    if (Files.exists(in(folder))) {
      return;
    }
    System.err.println("Generating " + in(folder));
    Path partial = Files.createDirectories(folder).resolve(fileName() + ".partial");
    try (Writer out = Files.newBufferedWriter(partial)) {
      write(out);
    }
    Files.move(partial, in(folder), StandardCopyOption.ATOMIC_MOVE);
  }

  default void loadIntoPageCache(Path folder) throws IOException {
    Files.copy(in(folder), OutputStream.nullOutputStream());
  }
}
