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

/** A live table as its source now stands, for a question that starts no job. */
public final class CurrentRows implements TableReader.Output, LiveTable.Listener {
  /** How long a source may send nothing before it counts as unreachable. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final LiveTable table;

  private final Consumer<String> warnings;
  private Instant heard = Instant.now();

  private CurrentRows(LiveTable table, Consumer<String> warnings) {
    this.table = table;

    this.warnings = warnings;
  }

  /** Reads to the source's present end. No further row is expected. */
  public static LiveTable read(
      TableDefinition definition,
      TableReader.Factory source,
      Ties ties,
      Consumer<String> warnings) {
    var table =
        new LiveTable(
            definition.validity().history(),
            definition.matching(),
            ties,
            new HeapPages(),
            TableProgress.start(Times.of(Instant.now())));
    var rows = new CurrentRows(table, warnings);
    try (TableReader reader = source.open(null)) {
      while (table.completeThrough() == Times.NONE) {
        if (Instant.now().isAfter(rows.heard.plus(PATIENCE))) {
          throw new InputException(
              definition.source(),
              "could not be read to its end; nothing came for " + PATIENCE.toSeconds() + " s");
        }
        reader.poll(rows);
      }
    } catch (IOException e) {
      throw InputException.at(definition.source(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InputException(definition.source(), "the reading was interrupted");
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
    } else {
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
