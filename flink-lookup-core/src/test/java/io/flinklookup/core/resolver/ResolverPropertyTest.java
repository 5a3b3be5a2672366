package io.flinklookup.core.resolver;

import static io.flinklookup.core.loaded.TestTable.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.loaded.TestTable;
import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class ResolverPropertyTest {
  private static final int SPAN = 20;

  @Property(seed = "4", tries = 600)
  void agreesWithTheNaiveModel(
      @ForAll History history, @ForAll boolean firstWins, @ForAll long seed) {
    var random = new Random(seed);
    TestTable files = history == History.CHANGES ? TestTable.withEnds() : TestTable.of(history);
    var model = new NaiveTable(history, randomFiles(random, history, files), firstWins);
    LoadedTable table = files.duplicates(firstWins ? Duplicates.FIRST : Duplicates.LAST).load();

    for (int probe = 0; probe < 100; probe++) {
      String key = "k" + random.nextInt(5);
      long eventTime = random.nextLong(-SPAN / 2, SPAN * 2);
      long shift = random.nextLong(-3, 4);
      Long maxAge = random.nextBoolean() ? null : random.nextLong(6);
      boolean inclusive = random.nextBoolean();
      int rule = random.nextInt(6);
      long time = rule == 0 ? model.newest() : rule == 1 ? shift : eventTime + shift;
      var options =
          new LookupOptions(
              rule == 0
                  ? new LookupTime.Newest()
                  : rule == 1
                      ? new LookupTime.Fixed(shift * SECOND)
                      : new LookupTime.OfEvent(shift * SECOND),
              maxAge == null ? LookupOptions.ANY_AGE : maxAge * SECOND,
              inclusive);

      for (Table<Row> place : List.of(table, new PlainTable(table, Times.ALWAYS, Times.FOREVER))) {
        Resolution<Row> found = Resolver.resolve(place, Key.of(key), eventTime * SECOND, options);
        assertThat(
                found.outcome().label() + (found.row() == null ? "" : " " + found.row().source()))
            .as("%s at %d with %s in %s", key, time, options, model)
            .isEqualTo(model.answer(key, time, maxAge, inclusive));
        if (found.row() != null) {
          assertThat(found.row().value(0).text().toString()).isEqualTo(found.row().source());
        }
      }
    }
  }

  private static List<NaiveTable.Line> randomFiles(
      Random random, History history, TestTable table) {
    List<NaiveTable.Line> lines = new ArrayList<>();
    int files = 1 + random.nextInt(3);
    for (int file = 0; file < files; file++) {
      var text = new StringBuilder(NaiveTable.CSV_HEADER);
      int rows = 1 + random.nextInt(15);
      for (int row = 0; row < rows; row++) {
        var line = NaiveTable.randomLine(random, history, 4, SPAN, file + ".csv:" + (row + 2));
        lines.add(line);
        text.append(line.csv());
      }
      table.file(file + ".csv", text.toString());
    }
    return lines;
  }
}
