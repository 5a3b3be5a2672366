package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the docs show is what the product does. */
final class DocsIT {
  private static final Path ROOT = Path.of("..");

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
    String text = Files.readString(ROOT.resolve(page));
    int start = text.indexOf("```" + language + "\n") + language.length() + 4;
    return text.substring(start, text.indexOf("```", start));
  }
}
