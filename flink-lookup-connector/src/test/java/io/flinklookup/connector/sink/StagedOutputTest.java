package io.flinklookup.connector.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class StagedOutputTest {
  @TempDir Path out;

  @Test
  void earlierResultsStayUntilARunSucceeds() throws IOException {
    try (StagedOutput first = stage("first", false)) {
      first.publish();
    }
    assertThatThrownBy(() -> stage("second", false)).hasMessageContaining("pass --overwrite");

    stage("failed", true).close();
    StagedOutput killed = stage("killed", true);
    assertThat(Path.of(killed.targetOf(out.toString()))).exists();
    assertThat(out.resolve("part-00000.jsonl")).hasContent("first");

    try (StagedOutput last = stage("last", true)) {
      last.publish();
    }
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("part-00000.jsonl", "_SUCCESS");
    assertThat(out.resolve("part-00000.jsonl")).hasContent("last");
  }

  @Test
  void ofTwoRunsAtOnceOnlyOnePublishes() throws IOException {
    try (StagedOutput slow = stage("slow", false);
        StagedOutput quick = stage("quick", false)) {
      quick.publish();
      assertThatThrownBy(slow::publish).hasMessageContaining("another run");
    }
    assertThat(out.resolve("part-00000.jsonl")).hasContent("quick");
  }

  @ParameterizedTest
  @ValueSource(strings = {"thesis.txt", "part-mine.csv"})
  void overwriteNeverDeletesWhatNoRunWrote(String name) throws IOException {
    Files.writeString(out.resolve(name), "mine");
    assertThatThrownBy(() -> stage("any", true))
        .hasMessageContaining(name + "\", which no run wrote");
  }

  private StagedOutput stage(String content, boolean overwrite) throws IOException {
    var staged = new StagedOutput(out.toString(), List.of(), overwrite);
    staged.begin();
    Files.writeString(Path.of(staged.targetOf(out.toString()), "part-x-0.jsonl"), content);
    return staged;
  }
}
