package io.flinklookup.core.live;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.Timeline;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of each key, in pages, so that a read or a write costs the same however long the
 * history is. A short history is its head page. Of a long one the head is a directory: the times
 * from which its pages start, which are also their numbers.
 */
final class PagedHistory {
  private static final int MOST_VERSIONS_A_PAGE = 64;

  // The first byte of a page.
  private static final byte TIMELINE = 0;
  private static final byte DIRECTORY = 1;

  private final PageStore store;

  PagedHistory(PageStore store) {
    this.store = store;
  }

  @Nullable Version<LiveRow> atOrBefore(Key key, long time) {
    Slice head = store.get(key, PageStore.HEAD);
    if (head == null) {
      return null;
    }
    Slice page = head.at(0) == TIMELINE ? head : page(key, head, indexOf(head, time));
    var timeline = timeline(page);
    int index = timeline.countThrough(time) - 1;
    return index < 0 ? null : LiveRow.read(page.array(), timeline.row(index), timeline.time(index));
  }

  @Nullable Version<LiveRow> after(Key key, long time) {
    Slice head = store.get(key, PageStore.HEAD);
    if (head == null) {
      return null;
    }
    for (int number = indexOf(head, time); number < pages(head); number++) {
      Slice page = page(key, head, number);
      var timeline = timeline(page);
      int index = timeline.countThrough(time);
      if (index < timeline.size()) {
        return LiveRow.read(page.array(), timeline.row(index), timeline.time(index));
      }
    }
    return null;
  }

  /** Adds the version, or replaces the one at its time. */
  void put(Key key, Version<LiveRow> version) {
    Slice head = store.get(key, PageStore.HEAD);
    if (head == null) {
      store.put(key, PageStore.HEAD, pack(List.of(version)));
      return;
    }
    int index = indexOf(head, version.effective());
    Slice page = with(page(key, head, index), version);
    if (timeline(page).size() <= MOST_VERSIONS_A_PAGE) {
      store.put(key, head.at(0) == TIMELINE ? PageStore.HEAD : start(head, index), page);
      return;
    }
    List<Version<LiveRow>> versions = unpack(page);
    int half = versions.size() / 2;
    List<Long> starts =
        new ArrayList<>(IntStream.range(0, pages(head)).mapToObj(i -> start(head, i)).toList());
    starts.add(index + 1, versions.get(half).effective());
    store.put(key, starts.get(index), pack(versions.subList(0, half)));
    store.put(key, starts.get(index + 1), pack(versions.subList(half, versions.size())));
    putDirectory(key, starts);
  }

  /** Leaves only these of the versions that start at or before the time. */
  void keepOnly(Key key, long time, List<Version<LiveRow>> kept) {
    Slice head = requireNonNull(store.get(key, PageStore.HEAD));
    int last = indexOf(head, time);
    List<Version<LiveRow>> survivors = new ArrayList<>(kept);
    unpack(page(key, head, last)).stream()
        .filter(version -> version.effective() > time)
        .forEach(survivors::add);
    List<Long> later =
        IntStream.range(last + 1, pages(head)).mapToObj(i -> start(head, i)).toList();
    if (head.at(0) == DIRECTORY) {
      IntStream.rangeClosed(0, last).forEach(i -> store.remove(key, start(head, i)));
    }
    store.remove(key, PageStore.HEAD);
    if (!later.isEmpty()) {
      // The first page answers for all earlier times.
      store.put(key, Times.ALWAYS, requireNonNull(store.get(key, later.get(0))));
      store.remove(key, later.get(0));
      putDirectory(key, Stream.concat(Stream.of(Times.ALWAYS), later.stream().skip(1)).toList());
    }
    survivors.forEach(version -> put(key, version));
  }

  private static Slice with(Slice page, Version<LiveRow> version) {
    var row = new ByteBuilder(version.row().bytes().length() + 32);
    LiveRow.write(version, row);
    var timeline = timeline(page);
    int through = timeline.countThrough(version.effective());
    boolean replace = through > 0 && timeline.time(through - 1) == version.effective();
    var out = new ByteBuilder(page.length() + row.size() + 16);
    out.write(TIMELINE);
    timeline.writeWith(
        replace ? through - 1 : through, replace, version.effective(), row.slice(), page.to(), out);
    return out.slice();
  }

  private void putDirectory(Key key, List<Long> starts) {
    var out = new ByteBuilder(1 + starts.size() * Long.BYTES);
    out.write(DIRECTORY);
    starts.forEach(out::writeLong);
    store.put(key, PageStore.HEAD, out.slice());
  }

  private Slice page(Key key, Slice head, int index) {
    return head.at(0) == TIMELINE ? head : requireNonNull(store.get(key, start(head, index)));
  }

  private static Timeline timeline(Slice page) {
    return new Timeline(page.array(), page.from() + 1);
  }

  private static int pages(Slice head) {
    return head.at(0) == TIMELINE ? 1 : (head.length() - 1) / Long.BYTES;
  }

  private static long start(Slice head, int index) {
    return index == 0
        ? Times.ALWAYS
        : Words.getLong(head.array(), head.from() + 1 + index * Long.BYTES);
  }

  private static int indexOf(Slice head, long time) {
    return head.at(0) == TIMELINE
        ? 0
        : Timeline.countThrough(head.array(), head.from() + 1, pages(head), time) - 1;
  }

  private static List<Version<LiveRow>> unpack(Slice page) {
    var timeline = timeline(page);
    List<Version<LiveRow>> versions = new ArrayList<>(timeline.size() + 1);
    for (int i = 0; i < timeline.size(); i++) {
      versions.add(LiveRow.read(page.array(), timeline.row(i), timeline.time(i)));
    }
    return versions;
  }

  private static Slice pack(List<Version<LiveRow>> versions) {
    long[] times = new long[versions.size()];
    int[] offsets = new int[versions.size()];
    var rows = new ByteBuilder(64 * versions.size());
    for (int i = 0; i < times.length; i++) {
      times[i] = versions.get(i).effective();
      offsets[i] = rows.size();
      LiveRow.write(versions.get(i), rows);
    }
    var out = new ByteBuilder(rows.size() + 12 * times.length + 8);
    out.write(TIMELINE);
    Timeline.write(times, offsets, rows.slice(), out);
    return out.slice();
  }
}
