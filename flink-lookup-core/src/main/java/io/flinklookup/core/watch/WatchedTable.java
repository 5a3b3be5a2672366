package io.flinklookup.core.watch;

import static java.util.stream.Collectors.toSet;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;

/**
 * Polls a table's files, has those that have settled read, and says how far that proves it
 * complete.
 */
final class WatchedTable implements TableReader {
  /**
   * A file that is new or has changed, and is not yet read.
   *
   * @param since when it was first found so
   * @param seen when it was first found as it now is
   */
  record Arrival(DataFile file, long since, long seen) {}

  private final TableWatch watch;
  private final Ledger ledger;
  private final Listings listings;
  private final Map<String, Arrival> pending = new TreeMap<>();
  private final Pace pace;

  WatchedTable(TableWatch watch, Ledger ledger) {
    this.watch = watch;
    this.pace = new Pace(watch.interval());
    this.ledger = ledger;
    this.listings =
        new Listings(
            watch.storage(),
            watch.files(),
            watch.interval(),
            file -> TableWatch.holdsRows(file, watch.table(), watch.storage()));
  }

  @Override
  public void poll(Output out) throws IOException, InterruptedException {
    pollAt(pace.awaitNext(), out);
  }

  void pollAt(long millis, Output out) throws IOException, InterruptedException {
    if (!ledger.loaded) {
      // So that a first load that is stopped and taken up again keeps its time.
      out.commit(ledger.position());
    }
    if (!listings.refresh(millis)) {
      return;
    }
    long now = Times.ofMillis(millis);
    NavigableSet<Long> doubts = ledger.doubts();
    ledger.keepOnly(listings.files().keySet());
    noteArrivals(now);
    List<Arrival> ready = ready();
    if (!ready.isEmpty()) {
      // By the clock, so that it is also above one that was sent and never committed.
      ledger.revision = Math.max(ledger.revision + 1, millis);
      try (var update = new TableUpdate(watch, ledger, listings.files().values())) {
        update.apply(ready, out);
      }
      pending.values().removeIf(arrival -> ledger.knows(arrival.file()));
    }
    if (listings.isFirst() || !doubts.equals(ledger.doubts())) {
      out.send(new TableMessage.Doubts(Key.EMPTY, ledger.doubts()));
    }
    long unreadSince = pending.values().stream().mapToLong(Arrival::since).min().orElse(now);
    if (unreadSince != Times.NONE) {
      ledger.loaded = true;
      out.send(new TableMessage.Complete(Times.plus(unreadSince - 1, -watch.delayNanos())));
    }
    out.commit(ledger.position());
  }

  private void noteArrivals(long now) {
    boolean first = listings.isFirst();
    pending.keySet().retainAll(listings.files().keySet());
    for (DataFile file : listings.files().values()) {
      Arrival old = pending.get(file.name());
      if (ledger.knows(file)) {
        pending.remove(file.name());
      } else if (old == null) {
        // Nobody knows for how long the files of the first listing have been there.
        pending.put(
            file.name(),
            new Arrival(
                file, first ? Times.NONE : now, first && !ledger.loaded ? ledger.firstStart : now));
      } else if (!old.file().equals(file)) {
        pending.put(file.name(), new Arrival(file, old.since(), ledger.loaded ? now : old.seen()));
      }
    }
  }

  /** The files of one dated snapshot are read together. */
  private List<Arrival> ready() {
    Set<Long> unsettled =
        pending.values().stream()
            .map(Arrival::file)
            .filter(file -> watch.isSnapshots() && !listings.isSettled(file))
            .map(TableWatch::dateOf)
            .filter(date -> date != Times.NONE)
            .collect(toSet());
    return pending.values().stream()
        .filter(
            arrival ->
                listings.isSettled(arrival.file())
                    && !unsettled.contains(TableWatch.dateOf(arrival.file())))
        .toList();
  }

  @Override
  public void close() {}
}
