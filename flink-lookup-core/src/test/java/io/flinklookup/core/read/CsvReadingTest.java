package io.flinklookup.core.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.MemoryStorage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CsvReadingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,city\n007,NA\n",
        "\uFEFFid,city\r\n007,NA",
        "\uFEFF\"id\",\"city\"\r007,\"NA\"\r",
        "id;city\n007;NA\n;\n",
        "sep=;\nid;city\n007;NA\n",
        "id\tcity\n\n007\tNA\n \n",
        "id|city|\n007|NA|\n",
        "id,city,,\n007,NA\n",
        "id, city\n007, NA\n",
        "\"id\", \"city\"\n\"007\", \"NA\"\n",
        "id,city\n007,NA,,\n",
        "Stores, by id\n\n ID ,city\n007,NA\n",
        "id,city\n007,NA\nid,city\n"
      })
  void asPeopleSaveIt(String text) {
    assertThat(Reading.of("t.csv", text, "id"))
        .singleElement()
        .asString()
        .endsWith(" {\"id\":\"007\",\"city\":\"NA\"}");
  }

  @Test
  void everyCellGetsAFieldOfItsOwn() {
    assertThat(Reading.of("t.csv", ",a,a,a_2\n0,1,,3\n"))
        .containsExactly("2 {\"column_1\":\"0\",\"a\":\"1\",\"a_3\":null,\"a_2\":\"3\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b", "a, b"})
  void aBadRowCostsOnlyItself(String header) {
    assertThat(
            Reading.of(
                "t.csv", header + "\n1\n2,\"x\"y\n3,\"two\nlines\"\n4,5,6\n5,\"open\n6,😀\n"))
        .containsExactly(
            "2 ! the row has 1 cell, and the header has 2",
            "3 ! text follows a closing quote; write a quote inside a cell as \"\"",
            "4 {\"a\":\"3\",\"b\":\"two\\nlines\"}",
            "6 ! the row has 3 cells, and the header has 2; a cell that holds the separator needs quotes",
            "7 ! a quote opens a cell and never closes",
            "8 {\"a\":\"6\",\"b\":\"😀\"}");
  }

  @Test
  void aCellMayBeLongerThanABlock() {
    assertThat(Reading.of("t.csv", "a,b\n1,\"" + "x\n".repeat(200_000) + "\"\n2,y"))
        .containsExactly(
            "2 {\"a\":\"1\",\"b\":\"" + "x\\n".repeat(200_000) + "\"}",
            "200003 {\"a\":\"2\",\"b\":\"y\"}");
  }

  @Test
  void aMissingColumnIsNamedWithTheLikelyOne() {
    assertThatThrownBy(() -> Reading.of("t.csv", "Title\nid;city\n1;x\n", "id", "cty"))
        .hasMessage("t.csv has no column \"cty\"; did you mean \"city\"? (known: id, city)");
  }

  @Test
  void aNamedColumnThatStandsTwiceIsNotGuessedAt() {
    assertThatThrownBy(() -> Reading.of("t.csv", "id,x,id\n", "id"))
        .hasMessage("t.csv:1: columns 1 and 3 are both called `id`; rename one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16"})
  void anotherEncodingMustBeNamed(String encoding) {
    byte[] bytes = "id,città\n1,Ålesund\n".getBytes(Charset.forName(encoding));
    var named = new Reading(new ReadOptions(null, encoding, null, List.of("id")));
    assertThat(named.all(FilePart.whole(named.storage.put("t.csv", bytes))))
        .containsExactly("2 {\"id\":\"1\",\"città\":\"Ålesund\"}");
    var unnamed = new Reading(ReadOptions.DEFAULT.naming(List.of("id")));
    assertThatThrownBy(() -> unnamed.all(FilePart.whole(unnamed.storage.put("t.csv", bytes))))
        .hasMessage("t.csv:1: " + Utf8Check.FAULT);
  }

  @Property(seed = "6", tries = 2000)
  void aFileThatMayBeSplitGivesTheSameRowsInParts(@ForAll long seed) {
    var random = new Random(seed);
    String[] pieces = {"x", ",", "\n", "\r\n", "\"", " ", "1,2\n", "\"a,\"\"\",b\n"};
    String rows =
        random
            .ints(random.nextInt(12), 0, pieces.length)
            .mapToObj(i -> pieces[i])
            .collect(joining());
    var reading = new Reading(ReadOptions.DEFAULT);
    DataFile file = reading.storage.put("t.csv", "a,b\n" + rows);
    boolean splittable = ReadOptions.DEFAULT.canSplit(reading.storage, file);
    Statistics.label("splittable")
        .collect(splittable)
        .coverage(cases -> cases.check(true).percentage(share -> share > 30));
    if (splittable) {
      assertThat(
              FilePart.split(file, 5 + random.nextInt(5)).stream()
                  .flatMap(part -> reading.all(part).stream()))
          .containsExactlyElementsOf(reading.all(FilePart.whole(file)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,cat\n3,a\n5,Category\n6,a\n", "Title\nid,cat,n\n5,category,1\n"})
  void aRowIsNotTakenForTheHeader(String text) {
    assertThatThrownBy(() -> Reading.of("t.csv", text, "category"))
        .hasMessageStartingWith("t.csv:3: this is the first row");
  }

  @Test
  void aQuotedCommaInTheHeaderIsNoPadding() {
    assertThat(Reading.of("a.csv", "id,\"City, State\"\n1,  x\n", "id"))
        .containsExactly("2 {\"id\":\"1\",\"City, State\":\"  x\"}");
  }

  @Test
  void aGrowingFileIsNotCutInsideAQuotedCellUnderAnyDelimiter() throws IOException {
    var storage = new MemoryStorage();
    DataFile file = storage.put("a.csv", "k^v\n1^\"a\n");

    assertThat(
            new GrowingFile(storage, file, new ReadOptions(null, "UTF-8", '^', List.of()))
                .lastRowEnd(0, file.size()))
        .isEqualTo(4);
  }
}
