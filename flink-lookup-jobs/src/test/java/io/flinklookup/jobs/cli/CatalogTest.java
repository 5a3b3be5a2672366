package io.flinklookup.jobs.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.file.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Resources, tables and direct lookups, through the command line. */
final class CatalogTest {
  private static final String ZIPS =
      """
      {"zip":"02101","city":"Boston","region":"MA"}

      {"zip":"60601","city":"Chicago"}
      """;
  private static final String TABLE =
      """
      resource: {name: zips, version: latest, path: lookup.jsonl}
      key: zip
      columns: {zip: string, city: string, region: string?}
      strict: true
      """;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    work.upload("zips", "lookup.jsonl", ZIPS);
  }

  @Test
  void aTableAnswersAsSoonAsItIsMadeAndNeedsNoOriginal() throws IOException {
    Files.delete(work.folder().resolve("upload/lookup.jsonl"));
    work.create("t", TABLE).succeeded();
    Workspace.Call hit = work.catalog("get t 60601").succeeded();
    assertThat(hit.out()).isEqualTo("{\"zip\":\"60601\",\"city\":\"Chicago\"}\n");
    assertThat(hit.err()).contains("zips@1/lookup.jsonl:3");
    assertThat(work.catalog("get t 2101").failed(4)).contains("not-found", "\"2101\"");
    assertThat(work.catalog("get t 2101 --json").report().get("outcome").asText())
        .isEqualTo("not-found");
    assertThat(work.catalog("get t 1 2").failed(2)).contains("takes 1 value");
    assertThat(work.catalog("get tt 1").failed(2)).contains("did you mean \"t\"");
  }

  @Test
  void latestIsResolvedOnceAndOnlyARebindMovesIt() throws IOException {
    work.create("t", TABLE).succeeded();
    work.upload("zips", "lookup.jsonl", ZIPS.replace("Boston", "Salem"));
    assertThat(city("t")).isEqualTo("Boston");
    String shown = work.catalog("table show-create t").out();
    assertThat(shown).contains("version: 1").doesNotContain("latest");
    work.create("copy", shown).succeeded();
    assertThat(work.catalog("table show-create copy").out()).isEqualTo(shown);

    work.catalog("table rebind t --version latest").succeeded();
    assertThat(List.of(city("t"), city("copy"))).containsExactly("Salem", "Boston");
    work.catalog("table rebind t --version 1").succeeded();
    assertThat(city("t")).isEqualTo("Boston");
    assertThat(work.catalog("table rebind t --version 3").failed(2))
        .contains("no version 3; its latest is 2");
  }

  @Test
  void awkwardSettingsSurviveBeingStored() throws IOException {
    work.upload("odd", "a.csv", "k,v\na,NULL\nb,1.10\nc,1.1\nd,${X}\n");
    work.create("t", "{resource: {name: odd, version: 1}, key: k, nulls: [NULL, 1.10, '$${X}']}")
        .succeeded();
    work.create("copy", work.catalog("table show-create t").out()).succeeded();
    assertThat(
            Stream.of("a", "b", "c", "d")
                .map(key -> work.catalog("get copy " + key).report().get("v").toString()))
        .containsExactly("null", "null", "\"1.1\"", "null");
  }

  @Test
  void aVersionIsRequired() throws IOException {
    assertThat(work.create("t", TABLE.replace("version: latest, ", "")).failed(2))
        .contains("table.yaml:1:1: `version` is missing");
  }

  @Test
  void aNameIsTakenUntilItIsDropped() throws IOException {
    work.create("t", TABLE).succeeded();
    work.upload("zips", "lookup.jsonl", ZIPS.replace("Boston", "Salem"));
    assertThat(work.create("t", TABLE).failed(1)).contains("exists already");
    assertThat(
            work.catalog("table create t ./table.yaml --if-not-exists --json")
                .succeeded()
                .report()
                .get("created")
                .asBoolean())
        .isFalse();
    assertThat(city("t")).isEqualTo("Boston");
    work.catalog("table drop t").succeeded();
    assertThat(work.catalog("table list").out()).isEmpty();
    work.catalog("table drop t").failed(2);
    work.create("t", TABLE).succeeded();
    assertThat(work.catalog("table list").out()).isEqualTo("t  version 2 of zips, 2 keys\n");
    assertThat(files("cat/indexes")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"zip":"1","city":                 | not valid JSON
      {"zip":"1"}                        | `city`: has no value
      {"zip":"1","city":"x","mayor":"y"} | "mayor" is not among `columns`
      """)
  void aBadLineIsNamedAndLeavesNothingBehind(String line, String cause) throws IOException {
    work.create("good", TABLE).succeeded();
    work.upload("zips", "lookup.jsonl", ZIPS + "\n" + line + "\n");
    List<Path> before = files("cat");
    assertThat(work.create("t", TABLE).failed(1)).contains("zips@2/lookup.jsonl:5: ", cause);
    assertThat(work.catalog("table rebind good --version 2").failed(1)).contains("lookup.jsonl:5");
    assertThat(files("cat")).isEqualTo(before);
    assertThat(city("good")).isEqualTo("Boston");
  }

  @Test
  void describeCountsDistinctKeysAndTheLaterLineCounts() throws IOException {
    work.upload("zips", "lookup.jsonl", ZIPS + "{\"zip\":\"02101\",\"city\":\"Salem\"}\n");
    assertThat(work.create("t", TABLE).err()).contains("lookup.jsonl:1 and zips@2/lookup.jsonl:4");
    assertThat(city("t")).isEqualTo("Salem");
    assertThat(work.catalog("table describe t").out().replaceAll(" +", " ").lines())
        .contains(
            "resource zips",
            "version 2",
            "path lookup.jsonl",
            "format jsonl",
            "key zip",
            "distinct keys 2",
            "time span always",
            "size 111 bytes",
            "columns zip string, city string, region string?");
  }

  @Test
  void aLineUnfoldsIntoAnyNumberOfRowsAndTheLaterReplacesTheEarlier() throws IOException {
    String lines =
        """
        [{"k":"a","v":1},{"k":"b","v":2},{"k":"a","v":3}]
        []
        [{"k":"b","v":4}]
        """;
    work.upload("r", "r.jsonl", lines);
    work.create("t", "{resource: {name: r, version: 1}, key: k, unfold: '.[]'}").succeeded();
    work.file("r.jsonl", lines)
        .file(
            "job.yaml",
            "{tables: {t: {path: r.jsonl, key: k, unfold: '.[]'}}, input: {path: r.jsonl}, output: {path: out}}");
    for (String where : List.of("--catalog ./cat", "--job ./job.yaml")) {
      assertThat(work.cli("get t a " + where).out()).isEqualTo("{\"k\":\"a\",\"v\":3}\n");
      assertThat(work.cli("get t b " + where).out()).isEqualTo("{\"k\":\"b\",\"v\":4}\n");
    }
    assertThat(work.catalog("table describe t --json").report().get("duplicates").asInt())
        .isEqualTo(2);
    assertThat(
            work.create(
                    "u",
                    "{resource: {name: r, version: 1}, key: k, unfold: '.[]', duplicates: fail}")
                .failed(1))
        .contains("r.jsonl:1: gives key \"a\" twice");
    assertThat(
            work.create("u", "{resource: {name: r, version: 1}, key: k, unfold: '.[].v'}")
                .failed(1))
        .contains("r.jsonl:1: `unfold`: a row is an object");
    assertThat(
            work.create("u", "{resource: {name: r, version: 1}, key: k, unfold: 'lookup(1;2)'}")
                .failed(2))
        .contains("jq has no function");
  }

  @Test
  void aLineGivesAtMost65536Rows() throws IOException {
    String table = "{resource: {name: r, version: latest}, key: k, unfold: '{k: range(.n)}'}";
    work.upload("r", "r.jsonl", "{\"n\":65536}\n");
    assertThat(work.create("t", table).out()).contains("65,536 keys");
    work.upload("r", "r.jsonl", "\n{\"n\":65537}\n");
    assertThat(work.create("u", table).failed(1)).contains("r.jsonl:2", "at most 65,536 rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a.jsonl | {"k":NaN,"v":Infinity};{"k":-Infinity,"v":NaN};{"k":1.50,"v":1} | .
      a.json  | [{"k":NaN,"v":Infinity},{"k":"-Infinity","v":"NaN"},{"k":1.5,"v":1}] | .
      a.csv   | k,v;-nan,inf;-Inf,NAN;15e-1,1 | .
      a.jsonl | {} | {k: nan, v: infinite}, {k: -infinite, v: nan}, {k: 1.5, v: 1}
      """)
  void nanAndTheInfinitiesAreValuesAndKeys(String file, String lines, String unfold)
      throws IOException {
    work.upload("r", file, lines.replace(';', '\n'));
    work.create(
            "t",
            "{resource: {name: r, version: 1}, key: k, columns: {k: double, v: double}, unfold: '"
                + unfold
                + "'}")
        .succeeded();
    assertThat(work.catalog("get t NaN").out()).isEqualTo("{\"k\":\"NaN\",\"v\":\"Infinity\"}\n");
    assertThat(work.catalog("get t -Infinity").out())
        .isEqualTo("{\"k\":\"-Infinity\",\"v\":\"NaN\"}\n");
    work.catalog("get t 1.500").succeeded();
    work.catalog("get t Infinity").failed(4);
  }

  @Test
  void versionsAreSnapshotsAndTheHigherWinsATie() throws IOException {
    work.upload("r", "march.csv", "k,v\na,3\n", "--effective 2024-03-01");
    work.upload("r", "january.csv", "K;V\na;1\nb;1\n", "--effective 2024-01-01");
    work.upload("r", "broken.csv", "k,v\na,2,2\n", "--effective 2024-02-01");
    String table = "{resource: {name: r, version: latest}, key: k, history: snapshots}";
    assertThat(work.create("t", table).failed(1))
        .contains("r@3/broken.csv:2", "--effective 2024-02-01T00:00:00Z");
    work.upload("r", "mended.csv", "k,v\na,2\n", "--effective 2024-02-01");
    work.create("t", table).succeeded();
    work.upload("r", "unbound.csv", "k,v\na,9\n", "--effective 2024-04-01");

    assertThat(
            Stream.of("2024-01-31T23:59:59Z", "2024-02-01", "2024-03-01", "2030-01-01")
                .map(time -> work.catalog("get t a --at " + time).report().get("v").asInt()))
        .containsExactly(1, 2, 3, 3);
    assertThat(work.catalog("get t a").report().get("v").asInt()).isEqualTo(3);
    assertThat(work.catalog("get t b --at 2024-02-01").failed(4)).contains("not-found");
    assertThat(work.catalog("get t a --at 2023-12-31").failed(4)).contains("not-yet");
    assertThat(work.catalog("table describe t").out())
        .contains("2024-01-01T00:00:00Z to 2024-03-01T00:00:00Z");
  }

  @Test
  void aFolderIsOneVersionAndAPathChoosesInIt() throws IOException {
    work.file("set/eu/a-2024-01-01.csv", "k\na\n")
        .file("set/eu/b-2024-01-02.csv", "k\nb\n")
        .file("set/us/c.csv", "k\nc\n")
        .file("set/.DS_Store", "x");
    JsonNode version = work.catalog("resource upload set ./set --json").report();
    assertThat(version.findValuesAsText("path"))
        .containsExactly("eu/a-2024-01-01.csv", "eu/b-2024-01-02.csv", "us/c.csv");
    assertThat(version.at("/files/2/sha256").asText()).isEqualTo(Sha256.of("k\nc\n"));
    assertThat(work.create("t", "{resource: {name: set, version: 1, path: eu}, key: k}").out())
        .contains("2 keys");
    assertThat(work.create("u", "{resource: {name: set, version: 1, path: '*/c.*'}, key: k}").out())
        .contains("1 key");
    assertThat(
            work.create("v", "{resource: {name: set, version: 1, path: us/d.csv}, key: k}")
                .failed(1))
        .contains("did you mean \"us/c.csv\"");
    assertThat(
            work.create(
                    "v",
                    "{resource: {name: set, version: 1, path: eu}, key: k, history: snapshots}")
                .failed(1))
        .contains("several dates");
    assertThat(work.catalog("resource list").out().lines()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"..", "../x", "a/b", "/tmp/x", ".x", "a\\b", "a:b"})
  void namesCannotLeaveTheCatalog(String name) throws IOException {
    work.file("table.yaml", TABLE);
    List<Path> before = files("");
    for (String command :
        List.of(
            "resource upload % ./table.yaml",
            "resource describe %", "table create % ./table.yaml", "table drop %", "get % 1")) {
      work.catalog(command.replace("%", name)).failed(2);
    }
    work.create("t", TABLE.replace("name: zips", "name: '" + name + "'")).failed(2);
    assertThat(files("")).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../upload/lookup.jsonl", "/etc/hostname", "file:///etc/hostname"})
  void pathsCannotLeaveTheResource(String path) throws IOException {
    assertThat(work.create("t", TABLE.replace("lookup.jsonl", "'" + path + "'")).failed(2))
        .contains("leaves the resource");
  }

  @Test
  void aNumberIsNeverReused() throws IOException {
    Files.delete(work.folder().resolve("cat/resources/zips/versions/1.json"));
    work.upload("zips", "lookup.jsonl", ZIPS);
    assertThat(work.catalog("resource describe zips --json").report().findValuesAsText("version"))
        .containsExactly("2");
  }

  @Test
  void aDamagedIndexIsNotBelievedAndADamagedFileIsRefused() throws IOException {
    work.create("t", TABLE).succeeded();
    Path index = files("cat/indexes").get(0);
    Files.writeString(
        index, Files.readString(index, ISO_8859_1).replace("Boston", "Bogota"), ISO_8859_1);
    assertThat(city("t")).isEqualTo("Boston");
    Files.writeString(files("cat/resources/zips/files").get(0), ZIPS.replace("Boston", "Bogota"));
    assertThat(work.catalog("get t 02101").failed(1))
        .contains("zips@1/lookup.jsonl: its checksum differs");
  }

  @Test
  void aDamagedTableIsNamedAndCanBeDroppedAndMadeAgain() throws IOException {
    work.create("t", TABLE).succeeded();
    work.file("cat/tables/t/1.json", "{");
    assertThat(work.catalog("get t 02101").failed(1)).contains("1.json: is damaged");
    assertThat(work.catalog("get u 02101").err()).contains("no table \"u\"");
    work.catalog("table drop t").succeeded();
    work.create("t", TABLE).succeeded();
    assertThat(city("t")).isEqualTo("Boston");
  }

  @Test
  void anotherFormatOrFolderIsRefused() throws IOException {
    assertThat(work.cli("table list --catalog ./upload").failed(2)).contains("no catalog is there");
    assertThat(work.catalog("resource upload all ./").failed(2)).contains("overlaps the catalog");
    work.file("cat/catalog.json", "{\"format\": 2}");
    assertThat(work.catalog("resource upload zips ./upload").failed(1))
        .contains("format version 2");
  }

  @Test
  void aCatalogLivesOnAnyFlinkFileSystem() throws IOException {
    String catalog = " --catalog " + OtherFileSystem.SCHEME + "://" + work.folder() + "/remote";
    work.file("table.yaml", TABLE);
    for (String command :
        List.of(
            "resource upload zips ./upload",
            "resource upload zips ./upload",
            "table create t ./table.yaml",
            "table rebind t --version 1")) {
      work.cli(command + catalog).succeeded();
    }
    assertThat(work.cli("get t 02101" + catalog).out()).contains("Boston");
    assertThat(files("remote/unfinished")).isEmpty();
  }

  @Test
  void aDiffNamesKeysAndTheEventsThatWouldChange() throws IOException {
    work.create("t", TABLE).succeeded();
    work.upload(
        "zips",
        "lookup.jsonl",
        "{\"region\":\"MA\",\"zip\":\"02101\",\"city\":\"Salem\"}\n{\"zip\":\"10001\",\"city\":\"New York\"}\n");
    work.file("e.csv", "z\n02101\n60601\n10001\n99999\n02101\n");
    String job = "{catalog: cat, input: {path: e.csv}, output: {path: out}, steps: [STEP]}";
    work.file(
        "job.yaml", job.replace("STEP", "lookup: {table: t, key: z, take: [city], on-miss: drop}"));
    assertThat(work.cli("table diff t --job ./job.yaml --limit 2").succeeded().out())
        .isEqualTo(
            """
        t, from version 1 to 2: 1 added, 1 removed, 1 changed, 0 unchanged
          added   "10001"  {"zip":"10001","city":"New York"}
          removed "60601"  {"zip":"60601","city":"Chicago"}
          changed "02101"  city: "Boston" -> "Salem"
        4 of the job's 5 events would get another answer
          e.csv:2, step `lookup t by z`: city: "Boston" -> "Salem"
          e.csv:3, step `lookup t by z`: kept -> dropped
        """);
    work.file(
        "job.yaml",
        job.replace("STEP", "lookup: {table: t, key: z, take: [region], explain: why}"));
    assertThat(work.cli("table diff t --job ./job.yaml --json").report().at("/job/changed").asInt())
        .isZero();
    work.file("job.yaml", job.replace("STEP", "set: {c: 'lookup_hash_map(\"t\"; .z; \"city\")'}"));
    assertThat(work.cli("table diff t --job ./job.yaml --json").report().at("/job/changed").asInt())
        .isEqualTo(4);
    assertThat(
            work.catalog("table diff t --from 2 --to 2 --json").report().get("unchanged").asInt())
        .isEqualTo(2);
    assertThat(city("t")).isEqualTo("Boston");
    assertThat(work.folder().resolve("out")).doesNotExist();
  }

  @Test
  void getReadsAJobsOwnTablesLoadedOrLive() throws IOException {
    work.file("p.csv", "a,b,t,v\nx,1,2024-01-01,old\nx,1,2024-02-01,new\n")
        .file(
            "job.yaml",
            """
        catalog: cat
        tables:
          loaded: &p {path: p.csv, key: [a, b], history: changes, effective: t}
          live: {<<: *p, watch: 1h, delay: 1h}
          own: {resource: {name: zips, version: 1}, key: city}
        input: {path: p.csv}
        output: {path: out}
        """);
    for (String table : List.of("loaded", "live")) {
      assertThat(work.cli("get " + table + " x 1 --at 2024-01-15 --job ./job.yaml").out())
          .contains("old");
      assertThat(work.cli("get " + table + " x 1 --job ./job.yaml").out()).contains("new");
    }
    assertThat(work.cli("get own Chicago --job ./job.yaml").out()).contains("60601");
  }

  /** The folder is never written again: every later release must give these answers from it. */
  @Test
  void aCatalogOfFormatOneOpens() throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/fixtures/catalog-1"), work.folder().resolve("old"));
    String old = " --catalog ./old";
    for (boolean indexed : List.of(true, false)) {
      assertThat(work.cli("table list" + old).out().lines())
          .containsExactly(
              "prices  version 1 of shop, 3 keys", "rates   version 3 of rates, 2 keys");
      assertThat(work.cli("get prices tea --at 2026-02-01" + old).out())
          .isEqualTo("{\"sku\":\"tea\",\"valid_from\":\"2026-01-01\",\"price\":3.20}\n");
      assertThat(work.cli("get rates USD --at 2024-01-02" + old).report().get("rate").asText())
          .isEqualTo("1.1");
      assertThat(work.cli("get rates USD" + old).report().get("rate").asText()).isEqualTo("1.3");
      assertThat(work.cli("get rates JPY" + old).failed(4)).contains("not-found");
      if (indexed) {
        PathUtils.cleanDirectory(work.folder().resolve("old/indexes"));
      }
    }
    assertThat(work.cli("resource upload rates ./upload" + old).out()).contains("version 4");
    work.cli("table rebind rates --version 2" + old).succeeded();
  }

  private String city(String table) {
    return work.catalog("get " + table + " 02101").succeeded().report().get("city").asText();
  }

  private List<Path> files(String folder) throws IOException {
    try (Stream<Path> all = Files.walk(work.folder().resolve(folder))) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @Test
  void aDiffKnowsTheJobsTableWhateverItsFormatAndHoweverTheCatalogIsNamed() throws IOException {
    work.upload("p", "p.csv", "k,t,v\na,01/01/2020,1\n");
    work.create(
            "p",
            "{resource: {name: p, version: 1}, key: k, history: changes, effective: {field: t, format: dd/MM/yyyy}}")
        .succeeded();
    work.upload("p", "p.csv", "k,t,v\na,01/01/2020,2\n");
    work.file("e.csv", "k,t\na,2021-01-01\n")
        .file(
            "job.yaml",
            "{catalog: cat, input: {path: e.csv, time: t}, steps: [lookup: {table: p, key: k, take: v}], output: {path: out}}");

    assertThat(work.cli("table diff p --job ./job.yaml --catalog ././cat").succeeded().out())
        .contains("1 of the job's 1 event");
  }

  @Test
  void aDamagedTableHidesNoOther() throws IOException {
    work.create("good", TABLE).succeeded();
    work.create("bad", TABLE).succeeded();

    Workspace.Call list = work.file("cat/tables/bad/1.json", "{").catalog("table list").succeeded();

    assertThat(list.out()).contains("good");
    assertThat(list.err()).contains("tables/bad/1.json");
  }
}
