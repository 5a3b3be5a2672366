package io.flinklookup.jobs.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.History;
import io.flinklookup.jobs.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way into SQL gives the naive model's answers. */
final class SqlContractIT {
  private static final int SPAN = 40;

  @ParameterizedTest
  @CsvSource({
    "1, CHANGES, streaming",
    "2, CHANGES, batch",
    "3, SNAPSHOTS, streaming",
    "4, SNAPSHOTS, batch"
  })
  void functionsAndJoinsAgreeWithTheModel(
      long seed, History history, String mode, @TempDir Path folder) throws IOException {
    var random = new Random(seed);
    List<NaiveTable.Line> lines =
        IntStream.range(0, 100)
            .mapToObj(i -> NaiveTable.randomLine(random, history, 8, SPAN, "" + i))
            .toList();
    var model = new NaiveTable(history, lines, false);
    long offset = random.nextLong(-3, 4);
    long maxAge = random.nextLong(5, 20);
    boolean inclusive = random.nextBoolean();

    var work = new Workspace(folder);
    work.upload(
        "r",
        "t.csv",
        lines.stream().map(NaiveTable.Line::csv).collect(joining("", NaiveTable.CSV_HEADER, "")));
    var probes = new StringBuilder();
    List<String> expected = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    for (long time = -5; time < SPAN + 10; time++) {
      for (String key : IntStream.range(0, 9).mapToObj(i -> "k" + i).toList()) {
        probes.append(key).append(',').append(time * 1000).append('\n');
        String answer = model.answer(key, time + offset, maxAge, inclusive);
        String value = valueOf(answer);
        expected.add(
            String.join(
                " | ",
                key + "@" + time,
                answer.split(" ", -1)[0],
                value,
                value,
                value,
                valueOf(model.answer(key, model.newest(), null, true))));
        plain.add(key + "@" + time + " | " + valueOf(model.answer(key, time, null, true)));
      }
    }
    work.file("probes.csv", probes.toString());

    String rules =
        "'key' = 'k', 'duplicates' = 'last', 'effective' = 't', 'effective.format' = 'epoch-seconds', 'history' = '"
            + Wording.label(history)
            + "'"
            + (history == History.CHANGES
                ? ", 'until' = 'until', 'until.format' = 'epoch-seconds', 'deleted.field' = 'op', 'deleted.equals' = 'D'"
                : "");
    Session sql = Session.open(folder, mode);
    List<String> found =
        sql.run(
            """
        CREATE CATALOG reference WITH ('type' = 'lookup', 'path' = '/data/cat');
        USE CATALOG reference;
        CREATE TABLE t (k STRING, v STRING) WITH ('resource.name' = 'r', 'resource.version' = 'latest', RULES);
        CREATE TEMPORARY TABLE files (k STRING, v STRING, as_of TIMESTAMP_LTZ(3)) WITH ('connector' = 'lookup', 'path' = '/data/upload/t.csv', RULES, TIMING);
        CREATE TEMPORARY TABLE probes (k STRING, millis BIGINT, id AS k || '@' || CAST(millis / 1000 AS STRING), ts AS TO_TIMESTAMP_LTZ(millis, 3), p AS PROCTIME(), WATERMARK FOR ts AS ts - INTERVAL '1' HOUR)
        WITH ('connector' = 'filesystem', 'path' = '/data/probes.csv', 'format' = 'csv');
        SELECT id, LOOKUP_EXPLAIN_AT('t', e.k, ts, SETTINGS).outcome, LOOKUP_AT('t', e.k, ts, 'v', SETTINGS), a.v, b.v, LOOKUP_HASH_MAP('t', e.k, 'v')
        FROM probes e
        LEFT JOIN t /*+ OPTIONS(TIMING) */ FOR SYSTEM_TIME AS OF e.p a ON a.k = e.k AND a.as_of = e.ts
        LEFT JOIN files FOR SYSTEM_TIME AS OF e.p b ON b.k = e.k AND b.as_of = e.ts
        """
                .replace("RULES", rules)
                .replace(
                    "TIMING",
                    "'offset' = '%ds', 'max-age' = '%ds', 'inclusive' = '%s'"
                        .formatted(offset, maxAge, inclusive))
                .replace(
                    "SETTINGS",
                    "'offset: %ds, max-age: %ds, inclusive: %s'"
                        .formatted(offset, maxAge, inclusive)));
    assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
    if (mode.equals("streaming")) {
      assertThat(
              sql.run(
                  "SELECT id, v.v FROM probes e LEFT JOIN `t$versions` FOR SYSTEM_TIME AS OF e.ts v ON v.k = e.k"))
          .containsExactlyInAnyOrderElementsOf(plain);
    }
  }

  private static String valueOf(String answer) {
    return answer.startsWith("hit ") ? answer.substring(4) : "null";
  }
}
