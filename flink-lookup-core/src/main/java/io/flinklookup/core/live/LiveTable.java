package io.flinklookup.core.live;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table that takes rows in any order, and ends up the same whatever the order was. */
public final class LiveTable implements Table<LiveRow> {
  private final History history;
  private final PageStore store;
  private final PagedHistory versions;
  private final long firstStart;
  private final NavigableSet<Long> snapshots;
  private long completeThrough;
  private long keptFrom;

  public LiveTable(History history, PageStore store, TableProgress progress) {
    this.history = history;
    this.store = store;
    this.versions = new PagedHistory(store);
    this.firstStart = progress.firstStart();
    this.snapshots = new TreeSet<>(progress.snapshots());
    this.completeThrough = progress.completeThrough();
    this.keptFrom = progress.keptFrom();
  }

  public TableProgress progress() {
    return new TableProgress(firstStart, completeThrough, keptFrom, new TreeSet<>(snapshots));
  }

  /** Applies the message, and tells whether it changed answers that may have been given. */
  public @Nullable LateRow apply(TableMessage message) {
    if (message instanceof TableMessage.SnapshotEnd end) {
      snapshots.add(end.time());
      return end.first()
          ? late(
              null,
              end.time(),
              Objects.requireNonNullElse(snapshots.higher(end.time()), Times.FOREVER))
          : null;
    }
    Key key = message.key();
    Version<LiveRow> version = ((TableMessage.Put) message).version();
    Version<LiveRow> before = versions.atOrBefore(key, version.effective());
    if (before != null
        && before.effective() == version.effective()
        && LiveRow.PRECEDENCE.compare(before, version) >= 0) {
      return null;
    }
    versions.put(key, outlastedBy(version, outlasting(key, version)));
    // A snapshot's rows show at its end, and are reported with it.
    return history == History.SNAPSHOTS
        ? null
        : late(key, version.effective(), linkLater(key, version));
  }

  /** No further row is expected that takes effect at or before the time. */
  public void advance(long time) {
    completeThrough = Math.max(completeThrough, time);
  }

  /** Drops the history before the time, but for what still holds then. It reads every key. */
  public void forgetBefore(long time) {
    long horizon = Math.min(time, completeThrough);
    if (horizon <= keptFrom) {
      return;
    }
    keptFrom = horizon;
    snapshots.headSet(snapshotAt(horizon)).clear();
    for (Key key : store.keys(this::holdsOutdated)) {
      versions.keepOnly(key, keptFrom, stillHolding(key));
    }
  }

  @Override
  public History history() {
    return history;
  }

  @Override
  public @Nullable Version<LiveRow> atOrBefore(Key key, long time) {
    return versions.atOrBefore(key, time);
  }

  @Override
  public @Nullable Version<LiveRow> after(Key key, long time) {
    return versions.after(key, time);
  }

  @Override
  public long snapshotAt(long time) {
    return Objects.requireNonNullElse(snapshots.floor(time), Times.NONE);
  }

  @Override
  public long newest() {
    return firstStart;
  }

  @Override
  public boolean isLive() {
    return true;
  }

  @Override
  public long completeThrough() {
    return completeThrough;
  }

  @Override
  public long keptFrom() {
    return keptFrom;
  }

  /** The time of the nearest earlier version that lasts longer. A deletion lasts for ever. */
  private long outlasting(Key key, Version<LiveRow> version) {
    Version<LiveRow> earlier =
        version.until() == Times.FOREVER || version.effective() == Times.ALWAYS
            ? null
            : versions.atOrBefore(key, version.effective() - 1);
    while (earlier != null && earlier.until() <= version.until()) {
      earlier = next(key, earlier);
    }
    return earlier == null ? Times.NONE : earlier.effective();
  }

  /**
   * Points later, shorter versions at a new one. Returns when it stops answering, at the latest.
   */
  private long linkLater(Key key, Version<LiveRow> version) {
    long end = version.until();
    for (var later = versions.after(key, version.effective());
        later != null;
        later = versions.after(key, later.effective())) {
      if (later.until() >= version.until()) {
        return Math.min(end, later.effective());
      }
      if (later.outlasting() < version.effective()) {
        versions.put(key, outlastedBy(later, version.effective()));
      }
    }
    return end;
  }

  private boolean holdsOutdated(Key key) {
    Version<LiveRow> latest = versions.atOrBefore(key, keptFrom);
    if (latest == null) {
      return false;
    }
    List<Version<LiveRow>> holding = stillHolding(key);
    Version<LiveRow> version = latest;
    for (int i = holding.size() - 1;
        i >= 0 && version != null && version.effective() == holding.get(i).effective();
        i--) {
      version =
          version.effective() == Times.ALWAYS
              ? null
              : versions.atOrBefore(key, version.effective() - 1);
    }
    return version != null;
  }

  /** The versions from before the horizon that can still answer, oldest first. */
  private List<Version<LiveRow>> stillHolding(Key key) {
    Deque<Version<LiveRow>> holding = new ArrayDeque<>();
    boolean whole = history == History.SNAPSHOTS;
    long start = whole ? snapshotAt(keptFrom) : keptFrom;
    for (var version = start == Times.NONE ? null : versions.atOrBefore(key, start);
        version != null && !version.deleted();
        version = next(key, version)) {
      if (whole ? version.effective() == start : version.until() > keptFrom) {
        holding.addFirst(version);
      }
    }
    return List.copyOf(holding);
  }

  private @Nullable Version<LiveRow> next(Key key, Version<LiveRow> version) {
    return version.outlasting() == Times.NONE
        ? null
        : versions.atOrBefore(key, version.outlasting());
  }

  private @Nullable LateRow late(@Nullable Key key, long from, long end) {
    return from > completeThrough || end <= from
        ? null
        : new LateRow(
            key == null ? null : String.join(",", key.parts()),
            Times.toInstant(from),
            Times.toInstant(Math.min(end - 1, completeThrough)));
  }

  private static Version<LiveRow> outlastedBy(Version<LiveRow> version, long time) {
    return new Version<>(
        version.effective(), version.until(), version.deleted(), time, version.row());
  }
}
