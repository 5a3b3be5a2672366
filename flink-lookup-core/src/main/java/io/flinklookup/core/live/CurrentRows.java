package io.flinklookup.core.live;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A live table as its source now stands, for a question that starts no job. */
public final class CurrentRows implements TableReader.Output, LiveTable.Listener {
  /** How long a source may send nothing before it counts as unreachable. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final LiveTable table;
  private final Predicate<Key> wanted;
  private final Consumer<String> warnings;
  private Instant heard = Instant.now();

  private CurrentRows(LiveTable table, Predicate<Key> wanted, Consumer<String> warnings) {
    this.table = table;
    this.wanted = wanted;
    this.warnings = warnings;
  }

  /** Reads to the source's present end, keeping the wanted keys. No further row is expected. */
  public static LiveTable read(
      TableDefinition definition,
      TableReader.Factory source,
      Ties ties,
      Predicate<Key> wanted,
      Consumer<String> warnings)
      throws IOException, InterruptedException {
    var table =
        new LiveTable(
            definition.validity().history(),
            ties,
            new HeapPages(),
            TableProgress.start(Times.of(Instant.now())));
    var rows = new CurrentRows(table, wanted, warnings);
    try (TableReader reader = source.open(null)) {
      while (table.completeThrough() == Times.NONE) {
        if (Instant.now().isAfter(rows.heard.plus(PATIENCE))) {
          throw new InputException(
              definition.source(),
              "could not be read to its end; nothing came for " + PATIENCE.toSeconds() + " s");
        }
        reader.poll(rows);
      }
    }
    return table;
  }

  @Override
  public void send(TableMessage message) {
    heard = Instant.now();
    if (message instanceof TableMessage.Complete) {
      table.advance(Times.FOREVER);
    } else if (message instanceof TableMessage.Fault fault) {
      warnings.accept(fault.message());
    } else if (!(message instanceof TableMessage.Put put) || wanted.test(put.key())) {
      table.apply(message, this);
    }
  }

  @Override
  public void commit(byte[] position) {}

  @Override
  public void late(LateRow row) {}

  @Override
  public void tie(Key key, Version<LiveRow> held, Version<LiveRow> arrived) {}
}
