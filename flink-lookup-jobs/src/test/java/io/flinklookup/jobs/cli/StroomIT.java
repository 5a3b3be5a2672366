package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stroom's reference files, with Stroom's own answers. */
final class StroomIT {
  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void theSampleEventsGetStroomsValues() throws IOException {
    Path data = Workspace.publicData("stroom");
    work.run(
            """
        tables:
          places: {path: 'DATA/reference-xml', map: FILENO_TO_LOCATION_MAP}
          staff: {path: 'DATA/reference-xml', map: USER_ID_TO_STAFF_NO_MAP}
          details: {path: 'DATA/reference-xml', map: STAFF_NO_TO_USER_DETAILS_MAP}
          greek: {path: 'DATA/reference-xml', map: GreekAlphabet}
          zones: {path: 'DATA/reference-xml', map: IPToLocation}
        input: {path: 'DATA/events.csv'}
        steps:
          - set: {flags: '"0x811"', ips: '["192.168.1.1", "192.168.5.5", "192.168.12.5", "192.168.23.11", "192.168.31.255"]'}
          - lookup: {table: places, key: FileNo, take: [{column: value.Location, as: Location}]}
          - lookup: {table: staff, key: User, take: [{column: value, as: staffNo}]}
          - lookup: {table: staff/details, key: User, take: [{column: value.UserDetails, as: UserDetails}]}
          - lookup: {table: greek, key: flags, bits: true, take: [{column: value.Data.Value, as: letters}]}
          - lookup: {table: zones, key: 'ips[]', take: [{column: value, as: zones}]}
          - transform: '{Location, staffNo, UserDetails, Designation: (.letters | join(" ")), Zone1: .zones[0], Zone2: .zones[1], Zone3: .zones[2], Zone4: .zones[3], Zone5: .zones[4]}'
        output: {path: out}
        """
                .replace("DATA", data.toString()),
            "-p",
            "1")
        .succeeded();
    assertThat(work.records("out"))
        .hasSize(40)
        .isEqualTo(
            Files.readAllLines(data.resolve("expected.jsonl")).stream()
                .map(line -> ((ObjectNode) Workspace.parse(line)).remove(List.of("event", "time")))
                .toList());
  }

  @Test
  void theIndentsOfAPrettyPrintedKeyDoNotCount() throws IOException {
    work.file("r.xml", xml(entry("M", "<key>\n    a b\n  </key>", "found")))
        .file("e.jsonl", "{\"k\":\"a b\"}")
        .run(
            "{tables: {t: {path: r.xml, map: M}}, input: {path: e.jsonl}, steps: [lookup: {table: t, key: k, take: value}], output: {path: out}}")
        .succeeded();

    assertThat(work.lines("out")).containsExactly("{\"k\":\"a b\",\"value\":\"found\"}");
  }

  @Test
  void itsUnitCasesHold() throws IOException {
    JsonNode cases =
        Workspace.parse(
            Files.readString(Workspace.publicData("stroom").resolve("unit-cases.json")));
    JsonNode snapshots = cases.at("/effective_time/snapshots");
    for (int i = 0; i < snapshots.size(); i++) {
      work.file(
          "dated/" + snapshots.get(i).asText() + ".xml",
          xml(entry("SID_TO_PF_1", "<key>user1</key>", "" + i)));
    }
    work.file(
            "nested.xml",
            xml(
                cases
                    .at("/nested/reference")
                    .valueStream()
                    .map(
                        row ->
                            entry(
                                row.get("map").asText(),
                                "<key>" + row.get("key").asText() + "</key>",
                                row.get("value").asText()))
                    .collect(joining())))
        .file(
            "ranges.xml",
            xml(
                cases
                        .at("/range/reference")
                        .valueStream()
                        .map(
                            row ->
                                entry(
                                    "R",
                                    range(
                                        row.get("from_inclusive").asLong(),
                                        row.get("to_exclusive").asLong() - 1),
                                    row.get("value").asText()))
                        .collect(joining())
                    + cases
                        .at("/numeric_ip/expected")
                        .valueStream()
                        .map(
                            number ->
                                entry(
                                    "IP", range(number.asLong(), number.asLong()), number.asText()))
                        .collect(joining())))
        .file(
            "nets.csv",
            cases
                .at("/cidr/expected")
                .propertyStream()
                .map(net -> net.getKey() + "," + net.getKey() + "\n")
                .collect(joining("", "k,value\n", "")));
    tables(
        "SID_TO_PF_1: {path: dated, map: SID_TO_PF_1, history: snapshots}, SID_TO_PF_X: {path: dated, map: SID_TO_PF_X, history: snapshots}, R: {path: ranges.xml, map: R}, IP: {path: ranges.xml, map: IP},"
            + " CARD_NUMBER_TO_PF_NUMBER: {path: nested.xml, map: CARD_NUMBER_TO_PF_NUMBER}, NUMBER_TO_SID: {path: nested.xml, map: NUMBER_TO_SID}, nets: {path: nets.csv, key: k, match: cidr}");
    assertThat(cases.at("/effective_time/lookups"))
        .hasSize(8)
        .allSatisfy(
            one ->
                assertThat(
                        value(
                            one.get("map").asText()
                                + " "
                                + one.get("key").asText()
                                + " --at "
                                + one.get("time").asText()))
                    .isEqualTo(one.get("expected_snapshot").asText()));
    assertThat(cases.at("/nested/lookups"))
        .hasSize(3)
        .allSatisfy(
            one ->
                assertThat(value(one.get("map").asText() + " " + one.get("key").asText()))
                    .isEqualTo(one.get("expected").asText()));
    assertThat(cases.at("/range/lookups"))
        .hasSize(11)
        .allSatisfy(
            one ->
                assertThat(value("R " + one.get("key"))).isEqualTo(one.get("expected").asText()));
    assertThat(cases.at("/numeric_ip/expected").properties())
        .hasSize(5)
        .allSatisfy(ip -> assertThat(value("IP " + ip.getKey())).isEqualTo(ip.getValue().asText()));
    assertThat(cases.at("/cidr/expected").properties())
        .hasSize(3)
        .allSatisfy(
            net ->
                net.getValue()
                    .forEach(
                        bound ->
                            assertThat(value("nets " + bound.asText())).isEqualTo(net.getKey())));
  }

  @Test
  void everyLoaderSampleReadsInBothForms() throws IOException {
    try (Stream<Path> files = Files.list(Workspace.publicData("stroom").resolve("loader-xml"))) {
      for (Path file : files.toList()) {
        tables(
            "j: {path: '%1$s', map: map1}, x: {path: '%1$s', map: map1, fragments: xml}"
                .formatted(file));
        String key = Files.readString(file).contains("<range>") ? "1" : "key11";
        assertThat(List.of(value("j " + key), value("x " + key)))
            .as(file.toString())
            .allMatch(value -> value.contains("11"));
      }
    }
  }

  @Test
  void aFragmentIsJsonOrXmlAndAnExactKeyWins() throws IOException {
    work.file(
        "r.xml",
        xml(
            entry("m", range(1, 9), "range")
                + entry(
                    "m",
                    "<key>5</key>",
                    "<e:A n='1'><e:B>x &amp; y</e:B><e:B u='m'>z</e:B></e:A>")));
    tables(
        "j: {path: r.xml, map: m}, x: {path: r.xml, map: m, fragments: xml}, typo: {path: r.xml, map: M}");
    assertThat(List.of(value("j 4"), value("j 5"), value("x 5"), value("j text")))
        .containsExactly(
            "range",
            "{\"A\":{\"n\":\"1\",\"B\":[\"x & y\",{\"u\":\"m\",\"#text\":\"z\"}]}}",
            "<e:A xmlns:e=\"urn:e\" n=\"1\"><e:B>x &amp; y</e:B><e:B u=\"m\">z</e:B></e:A>",
            "null");
    assertThat(work.cli("get typo 1 --job ./job.yaml").failed(1))
        .contains("has no map \"M\"", "(known: m)");
  }

  @Test
  void entitiesAreNeverRead() throws IOException {
    work.file("secret.txt", "hidden")
        .file(
            "r.xml",
            "<!DOCTYPE r [<!ENTITY s SYSTEM '"
                + work.folder().toUri()
                + "secret.txt'>]>\n"
                + xml(entry("m", "<key>1</key>", "&s;")));
    tables("t: {path: r.xml, map: m}");
    assertThat(work.cli("get t 1 --job ./job.yaml").failed(1))
        .contains("r.xml:1", "DOCTYPE")
        .doesNotContain("hidden");
  }

  private void tables(String tables) throws IOException {
    work.file("job.yaml", "{tables: {" + tables + "}, input: {path: e.csv}, output: {path: out}}");
  }

  private String value(String question) {
    Workspace.Call call = work.cli("get " + question + " --job ./job.yaml");
    return call.exitCode() != 0
        ? "null"
        : call.report().get("value").isTextual()
            ? call.report().get("value").asText()
            : call.report().get("value").toString();
  }

  private static String range(long from, long to) {
    return "<range><from>" + from + "</from><to>" + to + "</to></range>";
  }

  private static String entry(String map, String key, String value) {
    return "<reference><map>" + map + "</map>" + key + "<value>" + value + "</value></reference>\n";
  }

  private static String xml(String entries) {
    return "<referenceData xmlns='reference-data:2' xmlns:e='urn:e'>\n"
        + entries
        + "</referenceData>";
  }

  @Test
  void aKeyThatLooksLikeAHugeNumberIsFound() throws IOException {
    work.file(
        "r.xml",
        "<referenceData xmlns=\"reference-data:2\"><reference><map>m</map><key>12e4567</key><value>found</value></reference></referenceData>");
    work.file("e.csv", "k\n12e4567\n");
    work.run(
            "{tables: {t: {path: r.xml, map: m}}, input: {path: e.csv}, steps: [lookup: {table: t, key: k, take: [value]}], output: {path: out}}")
        .succeeded();
    assertThat(work.lines("out")).containsExactly("{\"k\":\"12e4567\",\"value\":\"found\"}");
  }
}
