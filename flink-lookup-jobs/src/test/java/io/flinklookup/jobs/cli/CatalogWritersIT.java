package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writers in processes of their own, which race and are killed. */
final class CatalogWritersIT {
  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void processesThatUploadAtOnceEachGetAVersion() throws Exception {
    List<Process> uploads = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      uploads.add(
          work.file(i + ".csv", "k\n" + i + "\n")
              .start("resource upload r " + i + ".csv --catalog cat"));
    }
    for (Process upload : uploads) {
      assertThat(upload.waitFor()).isZero();
    }
    JsonNode versions = work.catalog("resource describe r --json").report();
    assertThat(versions.findValuesAsText("version")).containsExactly("1", "2", "3", "4");
    assertThat(versions.findValuesAsText("path"))
        .containsExactlyInAnyOrder("0.csv", "1.csv", "2.csv", "3.csv");
  }

  @Test
  void anUploadThatIsKilledShowsNothingAndIsSweptAway() throws Exception {
    work.upload("r", "r.csv", "k\n1\n");
    try (var sparse = new RandomAccessFile(work.folder().resolve("large.csv").toFile(), "rw")) {
      sparse.setLength(4L << 30);
    }
    File unfinished = work.folder().resolve("cat/unfinished").toFile();
    Process upload = work.start("resource upload r large.csv --catalog cat");
    while (upload.isAlive()
        && Stream.of(unfinished.listFiles()).noneMatch(file -> file.length() > 0)) {
      Thread.sleep(5);
    }
    upload.destroyForcibly().waitFor();

    assertThat(work.catalog("resource describe r --json").report().findValuesAsText("path"))
        .containsExactly("r.csv");
    assertThat(unfinished.listFiles()).singleElement().matches(file -> file.setLastModified(0));
    work.upload("r", "r.csv", "k\n2\n");
    assertThat(work.create("t", "{resource: {name: r, version: latest}, key: k}").out())
        .contains("version 2");
    assertThat(unfinished.listFiles()).isEmpty();
  }
}
