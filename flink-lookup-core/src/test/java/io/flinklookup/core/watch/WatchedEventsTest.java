package io.flinklookup.core.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.read.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class WatchedEventsTest {
  @TempDir Path folder;
  private WatchedEvents watcher;
  private Slice position = Slice.of("");
  private long now = System.currentTimeMillis();
  private boolean exhausted;
  private String pattern = ".";

  @BeforeEach
  void restart() throws IOException {
    watcher =
        new WatchedEvents(
            new LocalStorage(),
            new FileSet(folder.toString(), pattern),
            ReadOptions.DEFAULT,
            Duration.ofMinutes(1),
            position.copy());
  }

  @Test
  void aFileIsReadOnceItIsUnchangedAndNeverAgain() throws IOException {
    append("a.jsonl", "{\"n\":1}\n{\"n\":2}");
    assertThat(poll()).isEmpty();
    assertThat(exhausted).isFalse();
    assertThat(poll()).containsExactly("a.jsonl:1 {\"n\":1}", "a.jsonl:2 {\"n\":2}");
    assertThat(exhausted).isTrue();
    Files.setLastModifiedTime(folder.resolve("a.jsonl"), FileTime.fromMillis(now));
    restart();
    assertThat(settle()).isEmpty();
  }

  @Test
  void aLogThatNeverRestsIsReadUpToItsLastWholeLine() throws IOException {
    append("a.jsonl", "{\"n\":1}\n{\"n\"");
    poll();
    append("a.jsonl", ":2}\n{\"n\"");
    assertThat(poll()).containsExactly("a.jsonl:1 {\"n\":1}");
    restart();
    assertThat(settle()).containsExactly("a.jsonl:2 {\"n\":2}");
    assertThat(exhausted).isFalse();
    append("a.jsonl", ":3}\n{\"n\"");
    assertThat(settle()).containsExactly("a.jsonl:3 {\"n\":3}");
    now += Duration.ofMinutes(11).toMillis();
    assertThat(poll()).containsExactly("a.jsonl:4 unreadable");
  }

  @Test
  void theLastCellOfAGrowingCsvFileWaitsForItsLineBreak() throws IOException {
    append("a.csv", "k,n\na,1\n");
    assertThat(settle()).containsExactly("a.csv:2 {\"k\":\"a\",\"n\":\"1\"}");
    append("a.csv", "b,2");
    assertThat(settle()).isEmpty();
    append("a.csv", "5\n");
    assertThat(settle()).containsExactly("a.csv:3 {\"k\":\"b\",\"n\":\"25\"}");
  }

  @Test
  void aRotatedLogIsNotReadTwiceAndItsSuccessorIsReadWhole() throws IOException {
    append("a.jsonl", "{\"n\":1}\n");
    settle();
    append("a.jsonl", "{\"n\":2}\n");
    Files.move(folder.resolve("a.jsonl"), folder.resolve("a-1.jsonl"));
    append("a.jsonl", "{\"n\":3}\n{\"n\":4}\n");
    assertThat(settle())
        .containsExactlyInAnyOrder(
            "a-1.jsonl:2 {\"n\":2}", "a.jsonl:1 {\"n\":3}", "a.jsonl:2 {\"n\":4}");
  }

  @Test
  void aPartThatWaitsWhileItsLogIsRotatedIsStillRead() throws IOException {
    append("a.jsonl", "{\"n\":1}\n");
    append("a-1.jsonl", "");
    poll();
    FilePart part = watcher.poll(now).parts().get(0);
    Files.move(
        folder.resolve("a.jsonl"),
        folder.resolve("a-1.jsonl"),
        StandardCopyOption.REPLACE_EXISTING);
    append("a.jsonl", "{\"n\":2}\n");
    var marked = new GrowingFile(new LocalStorage(), part.file(), ReadOptions.DEFAULT);
    var files = new FileSet(folder.toString(), ".");
    assertThat(marked.marks().locate(part, files).file().path()).endsWith("a-1.jsonl");
    assertThat(settle()).containsExactly("a.jsonl:1 {\"n\":2}");
    Files.delete(folder.resolve("a-1.jsonl"));
    assertThatThrownBy(() -> marked.marks().locate(part, files))
        .hasMessageContaining("removed or replaced");
  }

  @Test
  void aFileThatLingersUnderAStagingNameIsReadOnceItIsRenamed() throws IOException {
    append("a.jsonl.new", "{\"n\":1}\n");
    append("b.jsonl.tmp", "{}");
    watcher.poll(now);
    watcher.poll(now);
    Files.move(folder.resolve("a.jsonl.new"), folder.resolve("a.jsonl"));
    assertThat(settle()).containsExactly("a.jsonl:1 {\"n\":1}");
  }

  @Test
  void aGrowingCsvFileIsNeverCutInAQuotedCell() throws IOException {
    append("a.csv", "k,n\na,5\" disk\nb,\"one \"\"\n");
    poll();
    append("a.csv", "two\n");
    assertThat(settle()).hasSize(1);
    append("a.csv", "three\"\n");
    assertThat(settle()).singleElement().asString().startsWith("a.csv:3").contains("one", "three");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "*.jsonl"})
  void aLogIsFollowedToANameThatTellsNoFormat(String files) throws IOException {
    pattern = files;
    restart();
    append("a.jsonl", "{\"n\":1}\n");
    settle();
    append("a.jsonl", "{\"n\":2}\n");
    Files.move(folder.resolve("a.jsonl"), folder.resolve("a.jsonl.1"));
    append("a.jsonl", "{\"n\":3}\n");
    assertThat(settle()).containsExactlyInAnyOrder("a.jsonl:2 {\"n\":2}", "a.jsonl:1 {\"n\":3}");
    restart();
    append("a.jsonl.1", "{\"n\":4}\n");
    assertThat(settle()).containsExactly("a.jsonl:3 {\"n\":4}");
  }

  @Test
  void aFileThatIsPackedAfterItWasReadGivesOnlyWhatIsNew() throws IOException {
    append("a.jsonl", "{\"n\":1}\n");
    settle();
    Files.delete(folder.resolve("a.jsonl"));
    Files.write(folder.resolve("b.jsonl.gz"), packed("{\"n\":1}\n{\"n\":2}\n"));
    assertThat(settle()).containsExactly("b.jsonl.gz:2 {\"n\":2}");
  }

  @Test
  void aPackedFileWaitsUntilItIsWholeAndMayGainMembers() throws IOException {
    Path file = folder.resolve("a.jsonl.gz");
    byte[] first = packed("{\"n\":1}\n");
    Files.write(file, Arrays.copyOf(first, first.length - 6));
    assertThat(settle()).isEmpty();
    Files.write(file, first);
    assertThat(settle()).containsExactly("a.jsonl.gz:1 {\"n\":1}");
    Files.write(file, packed("{\"n\":2}\n"), StandardOpenOption.APPEND);
    assertThat(settle()).containsExactly("a.jsonl.gz:2 {\"n\":2}");
  }

  @Test
  void aFolderThatIsAwayForAWhileIsNotReadAgain(@TempDir Path elsewhere) throws IOException {
    append("a.jsonl", "{\"n\":1}\n");
    settle();
    Files.move(folder, elsewhere.resolve("away"));
    assertThat(settle()).isEmpty();
    assertThat(exhausted).isFalse();
    Files.move(elsewhere.resolve("away"), folder);
    assertThat(settle()).isEmpty();
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(
        folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static byte[] packed(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private List<String> settle() throws IOException {
    List<String> lines = poll();
    lines.addAll(poll());
    return lines;
  }

  private List<String> poll() throws IOException {
    WatchedEvents.Found found = watcher.poll(now);
    position = found.position();
    exhausted = found.exhausted();
    List<String> lines = new ArrayList<>();
    var block = new Block();
    for (FilePart part : found.parts()) {
      try (var reader = new BlockReader(new LocalStorage(), part, ReadOptions.DEFAULT)) {
        while (reader.read(block)) {
          IntStream.range(0, block.size())
              .forEach(i -> lines.add(block.position(i).inWholeFile() + " " + block.json(i)));
          block
              .unreadable()
              .forEach(line -> lines.add(line.position().inWholeFile() + " unreadable"));
        }
      }
    }
    lines.replaceAll(line -> line.replace("./", ""));
    return lines;
  }
}
