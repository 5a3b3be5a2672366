package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JsonReadingTest {
  private static final String CUT_SHORT = "! not valid JSON: the text ends before the value does";

  private final Reading reading = new Reading(ReadOptions.DEFAULT);

  @Property(seed = "3", tries = 200)
  void everySplitGivesTheSameRecordsAndLines(@ForAll long seed) {
    var random = new Random(seed);
    String[] lines = {"{\"a\":1}", "", " ", "{\"é\":[1,{}]}", "{\"a\":", "1}", "{}"};
    String[] breaks = {"\n", "\r\n", "\r"};
    var text = new StringBuilder();
    for (int i = random.nextInt(30); i > 0; i--) {
      text.append(breaks[random.nextInt(3)]).append(lines[random.nextInt(lines.length)]);
    }
    var fresh = new Reading(ReadOptions.DEFAULT);
    DataFile file = fresh.storage.put("e.jsonl", text.toString());
    List<String> whole = fresh.all(FilePart.whole(file));
    assertThat(whole)
        .hasSize((int) text.toString().lines().filter(line -> !line.isBlank()).count());
    assertThat(
            FilePart.split(file, 1 + random.nextInt(20)).stream()
                .flatMap(part -> fresh.all(part).stream()))
        .containsExactlyElementsOf(whole);
  }

  @ParameterizedTest
  @ValueSource(strings = {"e.jsonl", "e.jsonl.gz", "e.json", "e.csv", "e.csv.gz"})
  void aNewReaderGoesOnWhereAnotherStopped(String name) throws IOException {
    boolean csv = name.contains(".csv");
    String text =
        IntStream.range(0, 30_000)
            .mapToObj(i -> csv ? i + ",\"two\r\nlines\"" : "{\"id\":" + i + "}")
            .collect(joining("\r\n", csv ? "id,note\r\n" : "", ""));
    var bytes = new ByteArrayOutputStream();
    try (OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes) {
      out.write(text.getBytes(UTF_8));
    }
    FilePart whole = FilePart.whole(reading.storage.put(name, bytes.toByteArray()));
    assertThat(reading.resuming(whole))
        .hasSize(30_000)
        .isEqualTo(reading.all(whole))
        .endsWith(
            csv ? "60000 {\"id\":\"29999\",\"note\":\"two\\r\\nlines\"}" : "30000 {\"id\":29999}");
  }

  @Test
  void aBadLineCostsOnlyItself() {
    assertThat(
            Reading.of(
                "e.jsonl",
                """
                \uFEFF{"a":1}
                {"a":
                {"a":3}
                {"a":"open
                7
                {"a":6}{"a":6}
                {"a":7,}
                \uFEFF {"a":8}\t
                {"a":9"""))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("1 {\"a\":1}"),
            line -> assertThat(line).isEqualTo("2 " + CUT_SHORT),
            line -> assertThat(line).isEqualTo("3 {\"a\":3}"),
            line -> assertThat(line).isEqualTo("4 " + CUT_SHORT),
            line -> assertThat(line).isEqualTo("5 ! not a JSON object"),
            line -> assertThat(line).isEqualTo("6 ! not valid JSON: more text follows the value"),
            line -> assertThat(line).startsWith("7 ! not valid JSON: Unexpected character ('}'"),
            line -> assertThat(line).isEqualTo("8 {\"a\":8}"),
            line -> assertThat(line).isEqualTo("9 " + CUT_SHORT));
  }

  @Test
  void badBytesAreNamedAndKept() {
    // An overlong slash, which Jackson alone would let through.
    byte[] bad = {'{', '"', 'a', '"', ':', '"', (byte) 0xC0, (byte) 0xAF, '"', '}'};
    var file = new ByteBuilder();
    file.write(bad);
    file.write(Slice.of("\n{\"a\":\"é\"}"));
    assertThat(reading.all(FilePart.whole(reading.storage.put("e.jsonl", file.slice().copy()))))
        .containsExactly("1 ! " + Utf8Check.FAULT, "2 {\"a\":\"é\"}");
    assertThat(reading.unreadable.get(0).text().copy()).isEqualTo(bad);
  }

  @Test
  void aLineMayFillTheLimitAndNoMore() {
    String full = "{\"a\":\"" + "x".repeat(BlockReader.MAX_RECORD_BYTES - 8) + "\"}";
    String text = full + "\r\n " + full + "\n" + full + full + "\r\n{}";
    DataFile file = reading.storage.put("e.jsonl", text);
    List<Integer> expected = List.of(full.length() + 2, 34, 34, 4);
    assertThat(reading.resuming(FilePart.whole(file)))
        .extracting(String::length)
        .isEqualTo(expected);
    assertThat(
            FilePart.split(file, 20 << 20).stream()
                .flatMap(part -> reading.all(part).stream())
                .skip(1))
        .containsExactly("2 ! " + BlockReader.TOO_LONG, "3 ! " + BlockReader.TOO_LONG, "4 {}");
  }

  @Test
  void nestingMayReachTheLimitAndNoMore() {
    IntFunction<String> nested = depth -> "{\"a\":".repeat(depth) + "1" + "}".repeat(depth);
    assertThat(
            Reading.of(
                "e.jsonl",
                nested.apply(256) + "\n" + nested.apply(257) + "\n" + nested.apply(100_000)))
        .containsExactly("1 " + nested.apply(256), "2 ! " + Json.TOO_DEEP, "3 ! " + Json.TOO_DEEP);
  }

  @Test
  void anArrayGivesItsObjectsEachOnOneLine() {
    assertThat(
            Reading.of(
                "e.json",
                "\uFEFF[\n  {\n    \"a\": 1.0,\n    \"b\": \"x y\"\n  },\n  7, [{}], \"s\",\n  {}\n]\n"))
        .containsExactly(
            "2 {\"a\": 1.0,\"b\": \"x y\"}",
            "6 ! not a JSON object",
            "6 ! not a JSON object",
            "6 ! not a JSON object",
            "7 {}");
  }

  @Test
  void aBrokenArrayIsAFaultOfTheFile() {
    assertThatThrownBy(() -> Reading.of("e.json", "[{},\n{\"a\" 1}]"))
        .hasMessageStartingWith("e.json:2: not valid JSON");
    assertThatThrownBy(() -> Reading.of("e.json", "[{},\n{}"))
        .hasMessageStartingWith("e.json:2: not valid JSON");
    assertThatThrownBy(() -> Reading.of("e.json", "[".repeat(100_000)))
        .hasMessageContaining(Json.TOO_DEEP);
    assertThatThrownBy(() -> Reading.of("e.json", "[{\"a\":\"" + "x".repeat(17 << 20) + "\"}]"))
        .hasMessageContaining(BlockReader.TOO_LONG);
  }

  @Test
  void aCutGzipFileIsAFaultOfTheFile() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write("{}\n{}\n".getBytes(UTF_8));
    }
    DataFile file =
        reading.storage.put("e.jsonl.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 9));
    assertThatThrownBy(() -> reading.all(FilePart.whole(file)))
        .hasMessage("e.jsonl.gz: the file is cut short");
  }
}
