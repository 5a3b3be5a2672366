package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Words;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Timeline;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The keys whose hashes end alike, with all their versions, in one array that holds no pointers.
 *
 * <pre>
 * shard    slot count (int), slots (ints), entries
 * slot     0 if free; else an entry's offset, under as many bits of its key's hash as fit
 * entry    sized key, then a row (static tables) or a {@code Timeline}
 * </pre>
 */
final class Shard {
  static final int ABSENT = -1;

  private static final double LOAD = 0.75;

  /** One slot, which is free. */
  static final Shard EMPTY = new Shard(new byte[] {1, 0, 0, 0, 0, 0, 0, 0});

  private final byte[] bytes;
  private final int slots;
  private final int offsetMask;

  Shard(byte[] bytes) {
    this.bytes = bytes;
    this.slots = Words.getInt(bytes, 0);
    this.offsetMask = -1 >>> Integer.numberOfLeadingZeros(bytes.length);
  }

  /**
   * Starts a shard for so many keys. Entries are appended, and then {@linkplain #index indexed}.
   */
  static void begin(ByteBuilder empty, int keys) {
    int slots = (int) (keys / LOAD) + 1;
    empty.reserve(Integer.BYTES * (1 + slots));
    Words.putInt(empty.array(), 0, slots);
  }

  void index(Key key, int entry) {
    int slot = firstSlot(key);
    while (slot(slot) != 0) {
      slot = nextSlot(slot);
    }
    Words.putInt(bytes, Integer.BYTES * (1 + slot), tag(key) | entry);
  }

  byte[] bytes() {
    return bytes;
  }

  /** Where the key's row or timeline starts, or {@link #ABSENT}. */
  int find(Key key) {
    for (int slot = candidate(key, firstSlot(key));
        slot != ABSENT;
        slot = candidate(key, nextSlot(slot))) {
      var entry = new ByteCursor(bytes, slot(slot) & offsetMask);
      if (entry.readSized().equals(key.bytes())) {
        return entry.position();
      }
    }
    return ABSENT;
  }

  /** Where each entry starts, in the order in which they were written. */
  int[] entries() {
    return IntStream.range(0, slots)
        .map(this::slot)
        .filter(slot -> slot != 0)
        .map(slot -> slot & offsetMask)
        .sorted()
        .toArray();
  }

  Key keyAt(int entry) {
    return Key.fromBytes(new ByteCursor(bytes, entry).readSized());
  }

  /** The versions of a key, oldest first. */
  List<Version<Row>> versions(Key key, History history, SourceLines sources) {
    int at = find(key);
    if (at == ABSENT) {
      return List.of();
    }
    if (history == History.STATIC) {
      return List.of(VersionHeader.read(bytes, at, Times.ALWAYS, sources));
    }
    var timeline = new Timeline(bytes, at);
    List<Version<Row>> versions = new ArrayList<>(timeline.size());
    for (int i = 0; i < timeline.size(); i++) {
      versions.add(VersionHeader.read(bytes, timeline.row(i), timeline.time(i), sources));
    }
    return versions;
  }

  /** Where the key's entry most likely is, judged by the slots alone; 0 if it has none. */
  int guess(Key key) {
    int slot = candidate(key, firstSlot(key));
    return slot == ABSENT ? 0 : slot(slot) & offsetMask;
  }

  /** Where the search for the key starts. */
  int slotPlace(Key key) {
    return Integer.BYTES * (1 + firstSlot(key));
  }

  private int candidate(Key key, int from) {
    int tag = tag(key);
    for (int slot = from; slot(slot) != 0; slot = nextSlot(slot)) {
      if ((slot(slot) & ~offsetMask) == tag) {
        return slot;
      }
    }
    return ABSENT;
  }

  private int slot(int slot) {
    return Words.getInt(bytes, Integer.BYTES * (1 + slot));
  }

  private int firstSlot(Key key) {
    return (int) (((key.hash() >>> Integer.SIZE) * slots) >>> Integer.SIZE);
  }

  private int nextSlot(int slot) {
    return slot + 1 == slots ? 0 : slot + 1;
  }

  private int tag(Key key) {
    return (int) key.hash() & ~offsetMask;
  }
}
