package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A seeded input file. Its name holds its parameters, so scenarios and invocations share it. */
interface DataFile {
  String fileName();

  long lines();

  Packing packing();

  void write(Writer out) throws IOException;

  default Path in(Path folder) {
    return folder.resolve(packing().isFolder() ? packing() + "-" + fileName() : fileName());
  }

  /** A path or a glob that names all its files. */
  default Path glob(Path folder) {
    return packing().isFolder() ? in(folder).resolve("*") : in(folder);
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
    if (packing().isFolder()) {
      Path parts = folder.resolve("parts.partial");
      FileUtils.deleteDirectory(parts.toFile());
      packing().divide(partial, lines(), parts);
      Files.delete(partial);
      partial = parts;
    }
    Files.move(partial, in(folder), StandardCopyOption.ATOMIC_MOVE);
  }

  default void loadIntoPageCache(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(in(folder))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        Files.copy(file, OutputStream.nullOutputStream());
      }
    }
  }
}
