package io.flinklookup.core.loaded;

import static io.flinklookup.core.loaded.TestTable.SECOND;
import static io.flinklookup.core.loaded.TestTable.answer;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.TimeField;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.GraphLayout;

final class TableLoaderTest {
  @BeforeAll
  static void letJolMeasureRecords() {
    System.setProperty("jol.magicFieldOffset", "true");
    System.setProperty("jol.skipDynamicAttach", "true");
    System.setProperty("jol.skipHotspotSAAttach", "true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t.csv   | k,t,v/a,1,x/b,soon,y                   | t.csv:3: `t`: "soon" is not a number
          t.csv   | k,t,v/a,1,x/b,,y                       | t.csv:3: `t`: the row has no effective time
          t.csv   | k,t,v/a,1,x/,2,y                       | t.csv:3: `k`: the row has no key
          t.csv   | k,t,v/a,1/b,soon,y                     | t.csv:2: the row has 2 cells
          t.csv   | k,t,value/a,1,x                        | t.csv has no column "v"
          t.csv   | /                                      | files is empty
          t.jsonl | {"k":1,"t":1,"v":1}//{"k":2,           | t.jsonl:3: not valid JSON
          t.jsonl | {"k":1,"t":1,"v":1}/{"k":[],"t":1}     | t.jsonl:2: `k`: expected text
          t.jsonl | {"k":1,"t":1,"w":1}                    | files has no column "v"
          t.jsonl | {"K":1,"t":1,"v":1}                    | t.jsonl:1 has no column "k"; did you mean "K"?
          """)
  void aBadTableNamesThePlace(String name, String lines, String message) {
    assertThatThrownBy(
            () -> TestTable.of(History.CHANGES).file(name, lines.replace('/', '\n')).load())
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void aTieIsSettledByFileNameAndReported() {
    TestTable table =
        TestTable.of(History.CHANGES)
            .file("b.csv", "k,t,v\nEUR,10,1.11\nUSD,1,1")
            .file("a.csv", "k,t,v\nUSD,1,1\nEUR,10,1.10");
    LoadedTable loaded = table.load();
    assertThat(answer(loaded, "EUR", 10 * SECOND)).isEqualTo("1.11");
    assertThat(loaded.report().duplicates()).isEqualTo(2);
    assertThat(loaded.report().warnings())
        .singleElement()
        .asString()
        .startsWith("1 row ")
        .contains("a.csv:3 and b.csv:2 for key \"EUR\"");

    assertThat(answer(table.duplicates(Duplicates.FIRST).load(), "EUR", 10 * SECOND))
        .isEqualTo("1.10");
    assertThat(table.duplicates(Duplicates.LAST).load().report().warnings()).isEmpty();
    assertThatThrownBy(() -> table.duplicates(Duplicates.FAIL).load())
        .hasMessageMatching("b.csv:\\d: repeats key .* from a.csv:\\d.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k,v\na,9\nb", "", "k,v\n"})
  void aBrokenOrEmptySnapshotNeverLoads(String text) {
    TestTable table =
        new TestTable(Validity.of(History.SNAPSHOTS, null))
            .file("2024-01-01.csv", "k,v\na,1\nb,2")
            .file("2024-01-02.csv", text);
    assertThatThrownBy(table::load).hasMessageStartingWith("2024-01-02.csv");
  }

  @Test
  void aDateAloneMustSayWhetherItsDayCounts() {
    Function<Boolean, TestTable> table =
        inclusive ->
            new TestTable(
                    new Validity(
                        History.CHANGES,
                        TimeField.iso("from"),
                        TimeField.iso("to"),
                        inclusive,
                        null))
                .file(
                    "t.csv",
                    "k,from,to,v\nb,0001-01-01,9999-12-31,always\na,1970-01-01,1970-01-02,x");
    long day = 86_400 * SECOND;
    assertThatThrownBy(() -> table.apply(null).load())
        .hasMessageStartingWith("t.csv:3: `to`")
        .hasMessageContaining("`until-inclusive`");
    assertThat(Stream.of(day - 1, day).map(t -> answer(table.apply(false).load(), "a", t)))
        .containsExactly("x", "deleted");
    assertThat(Stream.of(2 * day - 1, 2 * day).map(t -> answer(table.apply(true).load(), "a", t)))
        .containsExactly("x", "deleted");
    assertThat(answer(table.apply(true).load(), "b", -100_000 * day)).isEqualTo("always");
  }

  @Test
  void aRowMayNotEndBeforeItStarts() {
    assertThatThrownBy(() -> TestTable.withEnds().file("t.csv", "k,t,until,op,v\na,5,4,,x").load())
        .hasMessage("t.csv:2: `until`: \"4\" is before the row's effective time");
  }

  @Test
  void typesApplyToKeysAndSpareDeletions() {
    var schema =
        new Schema(List.of(Column.of("k", "int?"), Column.of("v", "double")), false, List.of("NA"));
    LoadedTable table =
        TestTable.withEnds()
            .schema(schema)
            .file("t.csv", "k,t,until,op,v\n007,1,NA,,2\n07,5,,D,\nNA,1,,,3")
            .load();
    assertThat(answer(table, "7", SECOND)).isEqualTo("2.0");
    assertThat(answer(table, "7", 5 * SECOND)).isEqualTo("deleted");
    assertThat(table.report().warnings()).containsExactly("passed over 1 row with no key");
  }

  @Test
  void strictRefusesAnUndeclaredField() {
    var schema =
        new Schema(List.of(Column.of("k", "int"), Column.of("v.a", "int")), true, List.of());
    assertThatThrownBy(
            () ->
                TestTable.of(History.STATIC)
                    .schema(schema)
                    .file("t.jsonl", "{\"k\":1,\"v\":{\"a\":1,\"b\":2}}")
                    .load())
        .hasMessageStartingWith("t.jsonl:1: the field \"v.b\" is not among `columns`");
  }

  @Test
  void aTableOverItsBudgetIsRefusedBeforeItsEnd() {
    String rows = lines(200_000, i -> "{\"k\":" + i + ",\"v\":1}") + "broken";
    assertThatThrownBy(
            () -> TestTable.of(History.STATIC).budget(1 << 20).file("t.jsonl", rows).load())
        .hasMessageContaining("is too large for the 1 MB of heap");
  }

  @Test
  void oneKeyMayHaveManyVersions() {
    LoadedTable table =
        TestTable.of(History.CHANGES)
            .file(
                "t.csv", "k,t,v\n" + lines(100_000, i -> "a," + (99_999 - i) + ",v" + (99_999 - i)))
            .load();
    assertThat(IntStream.range(0, 100_000))
        .allMatch(i -> answer(table, "a", i * SECOND + 1).equals("v" + i));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          STATIC    | 1  | {"k":%d,"v":1}
          CHANGES   | 1  | {"k":%d,"t":170000000%d,"v":1}
          CHANGES   | 10 | {"k":%d,"t":%d,"v":1}
          SNAPSHOTS | 10 | {"k":"product-%d","t":170000000%d,"v":"a value that is rather long"}
          """)
  void takesNoMoreHeapThanItsFile(History history, int versions, String row) {
    String text = lines(200_000, i -> row.formatted(100_000 + i / versions, i % versions));
    LoadedTable table = TestTable.of(history).file("t.jsonl", text).load();
    assertThat(table.report().keys()).isEqualTo(200_000 / versions);
    assertThat(GraphLayout.parseInstance(table).totalSize()).isLessThanOrEqualTo(text.length());
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }
}
