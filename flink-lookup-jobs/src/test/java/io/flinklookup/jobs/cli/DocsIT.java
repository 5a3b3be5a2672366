package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.Manual;
import io.flinklookup.jobs.benchmark.Chart;
import io.flinklookup.jobs.jobfile.JobFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the docs show is what the product does. */
final class DocsIT {
  private static final Path ROOT = Manual.ROOT;

  @Test
  void theReadmeShowsTheExampleAsItRuns(@TempDir Path folder) throws IOException {
    var work = new Workspace(folder);
    Path example = ROOT.resolve("docs/examples/orders");
    for (String name : List.of("orders.jsonl", "prices.csv", "stores.csv")) {
      work.file(name, Files.readString(example.resolve(name)));
    }
    Workspace.Call call = work.run(Files.readString(example.resolve("job.yaml")));
    assertThat(work.lines("out")).containsAll(block("README.md", "json").lines().toList());
    assertThat(call.err()).contains(block("README.md", "text"));
  }

  @Test
  void theJobFilePageShowsAValidJob(@TempDir Path folder) throws IOException {
    Path data = Workspace.publicData("nycflights13");
    String job =
        block("docs/job-file.md", "yaml").replaceAll("path: (\\w+\\.csv)", "path: " + data + "/$1");
    Workspace.Call call = new Workspace(folder).call("validate", job);
    assertThat(call.out()).as(call.err()).contains("is valid", "table weather: 26,115 rows");
  }

  @Test
  void theZipCodeExampleKeepsOneOfEachMatch(@TempDir Path folder) throws IOException {
    var work = new Workspace(folder);
    Path example = ROOT.resolve("docs/examples/zip-codes");
    for (String name : List.of("visits.jsonl", "zip-codes.csv")) {
      work.file(name, Files.readString(example.resolve(name)));
    }
    work.run(Files.readString(example.resolve("job.yaml")));
    assertThat(work.records("out"))
        .extracting(visit -> visit.get("visit") + " " + visit.get("city").asText())
        .containsExactly("1 Boston", "3 Chicago", "5 Boston");
  }

  @Test
  void theLivePageShowsAJobThatRuns(@TempDir Path folder) throws Exception {
    var work =
        new Workspace(folder)
            .file("prices.csv", "sku,price\ntea,3.20\n")
            .file("incoming/1.jsonl", "{\"sku\":\"tea\"}\n");
    try (var run = new LiveRun(work, block("docs/live.md", "yaml") + LiveRun.OFTEN)) {
      assertThat(run.await(1, () -> work.records("out")).get(0).get("price").asText())
          .isEqualTo("3.20");
    }
  }

  @Test
  void theCatalogPageShowsCommandsThatWork(@TempDir Path folder) throws Exception {
    var work =
        new Workspace(folder)
            .file(
                "zip-codes.csv",
                Files.readString(ROOT.resolve("docs/examples/zip-codes/zip-codes.csv")))
            .file("zip-table.yaml", block("docs/catalog.md", "yaml"));
    for (String line : block("docs/catalog.md", "sh").lines().toList()) {
      assertThat(work.start(line.replaceFirst("flink-lookup ", "")).waitFor()).as(line).isZero();
    }
    assertThat(folder.resolve("process.log")).content().contains("\"city\":\"Boston\"");
  }

  /** A block that shows only a part of a job gets the rest. */
  @ParameterizedTest
  @ValueSource(strings = {"databases", "dedup", "jq", "live", "matching"})
  void everyPartOfAJobIsWellFormed(String page, @TempDir Path folder) throws IOException {
    List<String> blocks = Manual.blocks("docs/" + page + ".md", "yaml");
    assertThat(blocks).isNotEmpty();
    for (String block : blocks) {
      String job =
          block
              + Stream.of(
                      "tables: {rates: {path: r.csv, key: currency}}",
                      "input: {path: e.jsonl, time: t}",
                      "output: {path: out}")
                  .filter(part -> !block.contains(part.substring(0, part.indexOf(':') + 1)))
                  .collect(joining("\n"));
      var mistakes = new Mistakes();

      JobFile.read(
          Files.writeString(folder.resolve("job.yaml"), job),
          Map.of("STAFF_PASSWORD", "x"),
          mistakes);

      assertThatCode(mistakes::requireNone).as(job).doesNotThrowAnyException();
    }
  }

  @Test
  void theTraceIsAsAPreviewPrintsIt(@TempDir Path folder) throws IOException {
    FileUtils.copyDirectory(
        ROOT.resolve("docs/examples/orders").toFile(), folder.toFile(), File::isFile);

    assertThat(
            new Workspace(folder)
                .cli("preview ./job.yaml --trace --limit 1 --columns order,price")
                .out())
        .contains(block("docs/console.md", "text"));
  }

  @Test
  void theDiffIsAsItIsPrinted(@TempDir Path folder) throws IOException {
    Path example = ROOT.resolve("docs/examples/zip-codes");
    var work =
        new Workspace(folder)
            .file("visits.jsonl", Files.readString(example.resolve("visits.jsonl")));
    work.upload("zips", "z.csv", "zip,city\n02108,Boston\n60601,Chicago\n94103,San Francisco\n");
    work.create("zip_codes", "{resource: {name: zips, version: 1}, key: zip}").succeeded();
    work.upload(
        "zips",
        "z.csv",
        "zip,city\n02108,Salem\n60601,Chicago\n94103,San Francisco\n10001,New York\n");
    work.file(
        "job.yaml",
        "{catalog: cat, input: {path: visits.jsonl}, steps: [lookup: {table: zip_codes, key: zip, take: city}], output: {path: out}}");

    assertThat(work.cli("table diff zip_codes --job ./job.yaml --limit 2").succeeded().out())
        .startsWith(block("docs/catalog.md", "text"));
  }

  /** Each stands in code that a test or CI runs. */
  @ParameterizedTest
  @CsvSource({
    "docs/datastream.md, docs/java-example/src/main/java/example/PricedTrades.java",
    "docs/datastream.md, flink-lookup-connector/src/test/java/io/flinklookup/connector/datastream/DocsExampleIT.java",
    "docs/dedup.md, flink-lookup-connector/src/test/java/io/flinklookup/connector/datastream/DocsExampleIT.java"
  })
  void theJavaExamplesAreThoseThatRun(String page, String source) throws IOException {
    assertThat(Files.readString(ROOT.resolve(source)))
        .containsIgnoringWhitespaces(block(page, "java"));
  }

  @Test
  void theChartShowsTheFiguresOfItsPage() throws IOException {
    assertThat(ROOT.resolve("docs/performance.svg"))
        .hasContent(Chart.of(Files.readAllLines(ROOT.resolve("docs/performance.md"))));
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(
                  Stream.of(ROOT.resolve("README.md")),
                  docs.filter(file -> file.toString().endsWith(".md")))
              .toList()) {
        for (MatchResult link :
            Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)")
                .matcher(Files.readString(page))
                .results()
                .toList()) {
          Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
          assertThat(target).as(page.toString()).exists();
          if (!link.group(2).isEmpty()) {
            assertThat(
                    Files.readAllLines(target).stream()
                        .filter(line -> line.startsWith("#"))
                        .map(
                            heading ->
                                heading
                                    .toLowerCase(Locale.ROOT)
                                    .replaceAll("[^\\w -]", "")
                                    .strip()
                                    .replace(' ', '-')))
                .as(page + " " + link.group())
                .contains(link.group(2));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x: 1",
        "input: {x: 1}",
        "output: {x: 1}",
        "output: {kafka: {x: 1}}",
        "tables: {t: {x: 1}}",
        "tables: {t: {jdbc: {x: 1}}}",
        "tables: {t: {resource: {x: 1}}}",
        "steps: [lookup: {x: 1}]",
        "steps: [dedup: {x: 1}]",
        "steps: [x: 1]"
      })
  void everyKeyIsDocumented(String job, @TempDir Path folder) throws IOException {
    String docs =
        Files.readString(ROOT.resolve("docs/job-file.md"))
            + Files.readString(ROOT.resolve("docs/files.md"))
            + Files.readString(ROOT.resolve("docs/live.md"))
            + Files.readString(ROOT.resolve("docs/dedup.md"))
            + Files.readString(ROOT.resolve("docs/databases.md"))
            + Files.readString(ROOT.resolve("docs/matching.md"))
            + Files.readString(ROOT.resolve("docs/catalog.md"));
    Matcher known =
        Pattern.compile("unknown key \"x\".*\\(known: (.*)\\)")
            .matcher(new Workspace(folder).call("validate", job).err());
    assertThat(known.find()).isTrue();
    assertThat(known.group(1).split(", ", -1)).allMatch(key -> docs.contains("`" + key + "`"));
  }

  private static String block(String page, String language) throws IOException {
    return Manual.blocks(page, language).get(0);
  }
}
