package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flinklookup.core.model.NaiveDedup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real data, with other tools' answers where there are any. */
final class PublicDataIT {
  private static final String FLIGHTS =
      """
      tables:
        weather: {path: 'DATA/weather.csv', key: origin, history: changes, effective: time_hour, nulls: [NA], columns: {temp: double?}}
      input: {path: 'INPUT', time: dep_utc}
      steps:
        - lookup: {table: weather, key: origin, take: [temp, time_hour], warn: false}
        - lookup: {table: weather, key: origin, take: [visib], max-age: 1h, warn: false}
        - lookup: {table: weather, key: origin, take: [humid], max-age: 0s, warn: false}
      output: {path: out, format: csv, columns: [id, time_hour]}
      """;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "3, false", "3, true"})
  void flightsGetTheWeatherThatPandasGivesThem(String parallelism, boolean cut) throws IOException {
    Path data = Workspace.publicData("nycflights13");
    String input =
        cut
            ? cutAndShuffle(Workspace.unzip(data.resolve("flights.csv.gz")))
            : data + "/flights.csv.gz";
    JsonNode report =
        work.run(
                FLIGHTS.replace("DATA", data.toString()).replace("INPUT", input),
                "--parallelism",
                parallelism)
            .report();

    assertThat(report.get("written").asInt()).isEqualTo(336_776);
    assertThat(report.at("/steps/0/misses").toString()).isEqualTo("{\"no-time\":8255}");
    assertThat(report.get("steps").findValues("hits"))
        .extracting(JsonNode::asInt)
        .containsExactly(328_521, 326_967, 7_136);
    List<String> expected =
        Workspace.unzip(data.resolve("expected-weather-asof.csv.gz")).stream()
            .skip(1)
            .sorted()
            .toList();
    List<String> found =
        work.lines("out").stream().filter(line -> line.endsWith("Z")).sorted().toList();
    assertThat(found).hasSize(328_521).isEqualTo(expected);
  }

  @Test
  void ratesAsSnapshotsAndAsChangesDifferExactlyForAbsentCurrencies() throws IOException {
    Path rates = Workspace.publicData("ecb-fx").resolve("rates-long.csv.gz");
    NavigableMap<String, Map<String, String>> byDay = new TreeMap<>();
    Map<String, NavigableMap<String, String>> byCurrency = new TreeMap<>();
    Workspace.unzip(rates).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .forEach(
            row -> {
              byDay.computeIfAbsent(row[0], unused -> new HashMap<>()).put(row[1], row[2]);
              byCurrency.computeIfAbsent(row[1], unused -> new TreeMap<>()).put(row[0], row[2]);
            });
    // Every third day falls on each day of the week in turn.
    List<String> events =
        LocalDate.of(1999, 1, 4)
            .datesUntil(LocalDate.of(2026, 5, 1), Period.ofDays(3))
            .flatMap(day -> byCurrency.keySet().stream().map(currency -> day + "," + currency))
            .toList();
    work.file("events.csv", "day,currency\n" + String.join("\n", events))
        .run(
            """
            tables:
              snapshots: {path: 'RATES', key: currency, history: snapshots, effective: date}
              changes: {path: 'RATES', key: currency, history: changes, effective: date}
            input: {path: events.csv, time: day}
            steps:
              - lookup: {table: snapshots, key: currency, take: [{column: rate, as: listed}], warn: false}
              - lookup: {table: changes, key: currency, take: [{column: rate, as: last}], warn: false}
            output: {path: out}
            """
                .replace("RATES", rates.toString()));

    Set<String> differing = new TreeSet<>();
    List<JsonNode> results = work.records("out");
    for (JsonNode event : results) {
      String day = event.get("day").asText();
      String currency = event.get("currency").asText();
      String listed = byDay.floorEntry(day).getValue().get(currency);
      Map.Entry<String, String> last = byCurrency.get(currency).floorEntry(day);
      assertThat(event.path("listed").textValue()).isEqualTo(listed);
      assertThat(event.path("last").textValue()).isEqualTo(last == null ? null : last.getValue());
      if (!event.path("listed").equals(event.path("last"))) {
        assertThat(listed).isNull();
        differing.add(currency);
      }
    }
    assertThat(results).hasSameSizeAs(events);
    assertThat(differing).contains("CYP", "RUB", "HRK", "BGN", "ISK").doesNotContain("USD");
  }

  @Test
  void csvSpectrumReadsAsItsAuthorsExpect() throws IOException {
    Path data = Workspace.publicData("csv-spectrum");
    List<JsonNode> expected = new ArrayList<>();
    for (Path file : filesIn(data.resolve("json"))) {
      // Its empty cells are empty texts, and ours are null.
      Workspace.parse(Files.readString(file).replaceAll(": ?\"\"", ":null")).forEach(expected::add);
    }
    work.run("input: {path: '" + data + "/csvs'}\noutput: {path: out}", "--parallelism", "1");
    assertThat(work.records("out")).hasSizeGreaterThan(11).isEqualTo(expected);
  }

  @Test
  void objectsThatEveryParserMustAcceptAreRead() throws IOException {
    Path data = Workspace.publicData("json-objects");
    List<JsonNode> expected = new ArrayList<>();
    var oneLineEach = new StringBuilder();
    for (Path file :
        filesIn(data).stream().filter(file -> file.toString().endsWith(".json")).toList()) {
      expected.add(new ObjectMapper().readTree(file.toFile()));
      oneLineEach.append(Files.readString(file).replace("\n", "")).append('\n');
    }
    work.run("input: {path: '" + data + "/*.json'}\noutput: {path: out}", "--parallelism", "1");
    work.file("all.jsonl", oneLineEach.toString())
        .run("input: {path: all.jsonl}\noutput: {path: lines}");
    assertThat(work.records("out"))
        .hasSize(12)
        .isEqualTo(expected)
        .isEqualTo(work.records("lines"));
    assertThat(String.join("\n", work.lines("out"))).contains("-1.0e+28", "foo\\u0000bar");
  }

  private String cutAndShuffle(List<String> lines) throws IOException {
    List<String> rows = new ArrayList<>(lines.subList(1, lines.size()));
    Collections.shuffle(rows, new Random(5));
    for (int from = 0; from < rows.size(); from += 25_000) {
      work.file(
          "cut/" + from + ".csv",
          lines.get(0)
              + "\n"
              + String.join("\n", rows.subList(from, Math.min(from + 25_000, rows.size()))));
    }
    return "cut/*.csv";
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void flightsByTailNumberWithinSixHoursAgreeWithTheModel() throws IOException {
    Path flights = Workspace.publicData("nycflights13").resolve("flights.csv.gz");
    List<NaiveDedup.Event> events =
        Workspace.unzip(flights).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .filter(cells -> cells[1].endsWith("Z"))
            .map(
                cells ->
                    new NaiveDedup.Event(
                        Integer.parseInt(cells[0]),
                        cells[10],
                        Instant.parse(cells[1]).getEpochSecond()))
            .toList();
    JsonNode report =
        work.run(
                "input: {path: '%s', time: dep_utc}\nsteps: [dedup: {key: tailnum, within: 6h}]\noutput: {path: out}"
                    .formatted(flights),
                "-p",
                "3")
            .report();
    assertThat(report.at("/steps/0/errors/no-time").asInt()).isEqualTo(8_255);
    assertThat(report.get("duplicates").asInt()).isPositive();
    assertThat(
            work.records("out").stream().map(flight -> flight.get("id").asInt()).sorted().toList())
        .isEqualTo(new NaiveDedup(6 * 3_600, false).byEventTime(events));
  }
}
