package io.flinklookup.jobs.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** How the lines of an input are laid out on disk. */
enum Packing {
  ONE_FILE(1, ""),
  /** One file, whose lines are sent to a topic before the race. */
  KAFKA(1, ""),
  GZIP(4, ".gz"),
  THOUSAND_FILES(1_000, ""),
  SMALL_FILES(10_000, "");

  private final int files;
  private final String extension;

  Packing(int files, String extension) {
    this.files = files;
    this.extension = extension;
  }

  boolean isFolder() {
    return files > 1;
  }

  /** Deals the lines out to the files of a folder, in runs. */
  void divide(Path whole, long lines, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (BufferedReader in = Files.newBufferedReader(whole)) {
      for (int part = 0; part < files; part++) {
        OutputStream file =
            Files.newOutputStream(folder.resolve("%05d.jsonl%s".formatted(part, extension)));
        try (Writer out =
            new BufferedWriter(
                new OutputStreamWriter(this == GZIP ? new GZIPOutputStream(file) : file, UTF_8))) {
          for (long line = part * lines / files; line < (part + 1) * lines / files; line++) {
            out.append(in.readLine()).append('\n');
          }
        }
      }
    }
  }
}
