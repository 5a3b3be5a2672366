package io.flinklookup.core.watch;

import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.live.LiveTable;
import io.flinklookup.core.live.MapStore;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableProgress;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A watched table of columns k and v, under a clock that the test sets. Times are days since 1970.
 */
final class Watching implements TableReader.Output, LiveTable.Listener {
  private static final long DAY_MILLIS = 86_400_000;
  private static final long DAY = DAY_MILLIS * Times.NANOS_PER_MILLI;

  final List<String> reports = new ArrayList<>();
  final Tally tally = new Tally();
  int rowsSent;

  /** Runs after each row that is sent. */
  Runnable afterRow = () -> {};

  private final Path folder;
  private final TableWatch watch;
  private final SourcedRows rows;
  private final LiveTable table;
  private WatchedTable reader;
  private byte[] position;

  Watching(
      Path folder, Validity validity, Integer delayDays, double maxShrink, Duplicates duplicates) {
    this.folder = folder;
    var definition =
        new TableDefinition(
            "t",
            "*",
            ReadOptions.DEFAULT,
            null,
            Schema.NONE,
            List.of(FieldPath.of("k")),
            Matching.PLAIN,
            validity,
            duplicates);
    watch =
        new TableWatch(
            new LocalStorage(),
            new FileSet(folder.toString(), "*"),
            definition,
            List.of(FieldPath.of("v")),
            Duration.ofDays(1),
            delayDays == null ? null : Duration.ofDays(delayDays),
            maxShrink,
            0);
    rows = new SourcedRows(duplicates, false);
    table =
        new LiveTable(
            validity.history(), Matching.PLAIN, rows, new MapStore(), TableProgress.start(0));
    reader = new WatchedTable(watch, new Ledger(0));
  }

  void write(String name, String... lines) throws IOException {
    Files.write(folder.resolve(name), List.of(lines));
  }

  void restart() throws IOException {
    reader = (WatchedTable) watch.open(position);
  }

  void poll(int day) throws Exception {
    reader.pollAt(day * DAY_MILLIS, this);
  }

  /** Finds what is new on this day, and reads it on the next. */
  void settle(int day) throws Exception {
    poll(day);
    poll(day + 1);
  }

  String answer(String key, double day) {
    Resolution<LiveRow> found =
        Resolver.resolve(table, Key.of(key), (long) (day * DAY), LookupOptions.DEFAULT);
    return (found.row() == null ? found.outcome().label() : rows.value(found.row(), 0).text())
        + (found.stale() ? " stale" : "");
  }

  @Override
  public void send(TableMessage sent) {
    TableMessage message = TableMessage.decode(sent.encode());
    if (message instanceof TableMessage.Complete complete) {
      table.advance(complete.time());
    } else if (message instanceof TableMessage.Fault fault) {
      reports.add(fault.message());
    } else {
      table.apply(message, this);
    }
    if (message instanceof TableMessage.Put) {
      rowsSent++;
      afterRow.run();
    }
  }

  @Override
  public void commit(byte[] reached) {
    position = reached;
  }

  @Override
  public void late(LateRow row) {
    reports.add(
        "late "
            + Objects.toString(row.key(), "snapshot")
            + " from "
            + row.from().toEpochMilli() / DAY_MILLIS);
  }

  @Override
  public void tie(Key key, Version<LiveRow> held, Version<LiveRow> arrived) {
    rows.report(key, held, arrived, tally);
  }
}
