package io.flinklookup.core.live;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table that takes rows in any order, and ends up the same whatever the order was. */
public final class LiveTable implements Table<LiveRow> {
  /** Hears what is worth reporting about the rows that come. */
  public interface Listener {
    /** Answers that may have been given have changed. */
    void late(LateRow row);

    /** Called before the tie is settled. */
    void tie(Key key, Version<LiveRow> held, Version<LiveRow> arrived);
  }

  private final History history;
  private final Ties ties;
  private final PageStore store;
  private final PagedHistory versions;
  private final long firstStart;
  private final NavigableMap<Long, Long> snapshots;
  private final NavigableSet<Long> rewriting;
  private NavigableSet<Long> doubts;
  private long completeThrough;
  private long keptFrom;

  private final Matching matching;
  private @Nullable KeyIndex keyIndex;

  public LiveTable(
      History history, Matching matching, Ties ties, PageStore store, TableProgress progress) {
    this.matching = matching;
    this.keyIndex = indexKeys(matching, store);
    this.history = history;
    this.ties = ties;
    this.store = store;
    this.versions = new PagedHistory(store);
    this.firstStart = progress.firstStart();
    this.snapshots = progress.snapshots();
    this.rewriting = progress.rewriting();
    this.doubts = progress.doubts();
    this.completeThrough = progress.completeThrough();
    this.keptFrom = progress.keptFrom();
  }

  /** A view, which is good until the table next changes. */
  public TableProgress progress() {
    return new TableProgress(firstStart, completeThrough, keptFrom, snapshots, rewriting, doubts);
  }

  /** Applies a row or a notice. */
  public void apply(TableMessage message, Listener listener) {
    if (message instanceof TableMessage.Put put) {
      put(put.key(), put.version(), listener);
    } else if (message instanceof TableMessage.SnapshotEnd end) {
      snapshots.put(end.time(), end.revision());
      rewriting.remove(end.time());
      if (end.first()) {
        noteLate(
            null,
            end.time(),
            Objects.requireNonNullElse(snapshots.higherKey(end.time()), Times.FOREVER),
            listener);
      }
    } else if (message instanceof TableMessage.Doubts refused) {
      doubts = refused.times();
    }
  }

  private void put(Key key, Version<LiveRow> version, Listener listener) {
    if (keyIndex != null && store.get(key, PageStore.HEAD) == null) {
      keyIndex.add(key);
    }
    boolean whole = history == History.SNAPSHOTS;
    if (whole
        && version.row().revision() > snapshots.getOrDefault(version.effective(), Long.MAX_VALUE)) {
      rewriting.add(version.effective());
    }
    Version<LiveRow> before = versions.atOrBefore(key, version.effective());
    boolean tie =
        before != null
            && before.effective() == version.effective()
            && !(whole && before.row().revision() < version.row().revision());
    if (tie) {
      listener.tie(key, requireNonNull(before), version);
      if (!ties.wins(version, before)) {
        return;
      }
    }
    versions.put(key, outlastedBy(version, outlasting(key, version)));
    // A snapshot's rows show at its end, and are reported with it.
    if (!whole) {
      long end = linkLater(key, version);
      if (!tie || ties.differ(requireNonNull(before), version)) {
        noteLate(key, version.effective(), end, listener);
      }
    }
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
    snapshots.headMap(snapshotAt(horizon)).clear();
    // Rows after the snapshot in effect may belong to a late one that has yet to end.
    long cut = history == History.SNAPSHOTS ? snapshotAt(horizon) : horizon;
    for (Key key : store.keys(key -> holdsOutdated(key, cut))) {
      versions.keepOnly(key, cut, stillHolding(key, cut));
    }
    keyIndex = indexKeys(matching, store);
  }

  @Override
  public Stream<Key> keys() {
    return store.keys(key -> true).stream();
  }

  @Override
  public Matching matching() {
    return matching;
  }

  @Override
  public @Nullable KeyIndex keyIndex() {
    return keyIndex;
  }

  private static @Nullable KeyIndex indexKeys(Matching matching, PageStore store) {
    KeyIndex index = matching.newIndex();
    if (index != null) {
      store.keys(key -> true).forEach(index::add);
    }
    return index;
  }

  @Override
  public History history() {
    return history;
  }

  @Override
  public @Nullable Version<LiveRow> atOrBefore(Key key, long time) {
    Version<LiveRow> version = versions.atOrBefore(key, time);
    // A row that its snapshot has lost in a rewrite.
    return version != null
            && history == History.SNAPSHOTS
            && version.row().revision() < snapshots.getOrDefault(version.effective(), 0L)
        ? null
        : version;
  }

  @Override
  public @Nullable Version<LiveRow> after(Key key, long time) {
    return versions.after(key, time);
  }

  @Override
  public long snapshotAt(long time) {
    return Objects.requireNonNullElse(snapshots.floorKey(time), Times.NONE);
  }

  @Override
  public long snapshotAfter(long time) {
    return Objects.requireNonNullElse(snapshots.higherKey(time), Times.NONE);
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
    // While a snapshot is rewritten, its rows are a mixture.
    return rewriting.isEmpty() ? completeThrough : Math.min(completeThrough, rewriting.first() - 1);
  }

  @Override
  public boolean isStaleAt(long time) {
    Long refused = doubts.isEmpty() ? null : doubts.floor(time);
    return refused != null && snapshotAt(time) <= refused;
  }

  @Override
  public void prefetch(@Nullable Key[] keys, long[] times) {
    store.prefetch(keys);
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

  private boolean holdsOutdated(Key key, long cut) {
    Version<LiveRow> latest = cut == Times.NONE ? null : versions.atOrBefore(key, cut);
    if (latest == null) {
      return false;
    }
    List<Version<LiveRow>> holding = stillHolding(key, cut);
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

  /** The versions from before the cut that can still answer, oldest first. */
  private List<Version<LiveRow>> stillHolding(Key key, long cut) {
    Deque<Version<LiveRow>> holding = new ArrayDeque<>();
    boolean whole = history == History.SNAPSHOTS;
    for (var version = versions.atOrBefore(key, cut);
        version != null && !version.deleted();
        version = next(key, version)) {
      if (whole ? version.effective() == cut : version.until() > cut) {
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

  private void noteLate(@Nullable Key key, long from, long end, Listener listener) {
    if (from <= completeThrough && from < end) {
      listener.late(
          new LateRow(
              key == null ? null : String.join(",", key.parts()),
              Times.toInstant(from),
              Times.toInstant(Math.min(end - 1, completeThrough))));
    }
  }

  private static Version<LiveRow> outlastedBy(Version<LiveRow> version, long time) {
    return new Version<>(
        version.effective(), version.until(), version.deleted(), time, version.row());
  }
}
