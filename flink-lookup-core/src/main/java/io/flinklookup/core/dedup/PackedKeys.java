package io.flinklookup.core.dedup;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.bytes.Words;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keys in the heap, in two arrays that hold no pointers, so the garbage collector has nothing to
 * trace.
 */
public final class PackedKeys implements SeenKeys {
  private static final int FIRST_SLOTS = 8;
  private static final long OFFSET = 0xFFFF_FFFFL;

  /**
   * A sized key and its sized sightings, for each key. Sightings that were replaced hold no time.
   */
  private ByteBuilder entries = new ByteBuilder();

  /** By linear probing: half of the key's hash, and one more than its entry's offset; 0 if free. */
  private long[] slots = new long[FIRST_SLOTS];

  private int size;

  public static PackedKeys read(DataInput in) throws IOException {
    var keys = new PackedKeys();
    keys.entries.write(Stored.readBytes(in));
    keys.forgetThrough(Times.NONE);
    return keys;
  }

  public void write(DataOutput out) throws IOException {
    Stored.writeBytes(entries.slice(), out);
  }

  public PackedKeys copy() {
    var copy = new PackedKeys();
    copy.entries = new ByteBuilder(entries.array().length);
    copy.entries.write(entries.slice());
    copy.slots = slots.clone();
    copy.size = size;
    return copy;
  }

  int size() {
    return size;
  }

  @Override
  public @Nullable Sightings get(Key key) {
    long slot = slots[slotOf(key)];
    return slot == 0 ? null : new Sightings(sightingsAt(slot));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void put(Key key, Sightings sightings) {
    if (sightings.bytes().array() == entries.array()) {
      return;
    }
    int index = slotOf(key);
    if (slots[index] == 0) {
      size++;
    } else {
      Slice replaced = sightingsAt(slots[index]);
      for (int at = replaced.from(); at < replaced.to(); at += Long.BYTES) {
        Words.putLong(replaced.array(), at, Times.NONE);
      }
    }
    slots[index] = slot(key.hash(), entries.size());
    entries.writeSized(key.bytes());
    entries.writeSized(sightings.bytes());
    if (size > slots.length / 4 * 3) {
      grow();
    }
  }

  @Override
  public void forgetThrough(long time) {
    byte[] array = entries.array();
    int kept = 0;
    size = 0;
    for (var in = new ByteCursor(array, 0); in.position() < entries.size(); ) {
      int start = in.position();
      in.skipSized(1);
      if (new Sightings(in.readSized()).last() > time) {
        System.arraycopy(array, start, array, kept, in.position() - start);
        kept += in.position() - start;
        size++;
      }
    }
    entries.clear();
    entries.reserve(kept);
    if (kept < array.length / 4) {
      entries = new ByteBuilder(Math.max(1, kept * 2));
      entries.write(array, 0, kept);
    }
    index();
  }

  @Override
  public long touch(Key key) {
    return slots[(int) key.hash() & (slots.length - 1)];
  }

  /** With room for as many keys again, which is what a window brings. */
  private void index() {
    slots = new long[Math.max(FIRST_SLOTS, Integer.highestOneBit(size) * 4)];
    for (var in = new ByteCursor(entries.array(), 0);
        in.position() < entries.size();
        in.skipSized(1)) {
      int start = in.position();
      place(slot(Key.hashOf(in.readSized()), start));
    }
  }

  private static long slot(long hash, int entry) {
    return (hash << Integer.SIZE) | (entry + 1L);
  }

  /** Where the key is, or else where it would go. */
  private int slotOf(Key key) {
    int hash = (int) key.hash();
    int mask = slots.length - 1;
    int index = hash & mask;
    while (slots[index] != 0
        && !((int) (slots[index] >>> Integer.SIZE) == hash
            && entryAt(slots[index]).readSized().equals(key.bytes()))) {
      index = (index + 1) & mask;
    }
    return index;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    for (long slot : old) {
      if (slot != 0) {
        place(slot);
      }
    }
  }

  private void place(long slot) {
    int index = (int) (slot >>> Integer.SIZE) & (slots.length - 1);
    while (slots[index] != 0) {
      index = (index + 1) & (slots.length - 1);
    }
    slots[index] = slot;
  }

  private ByteCursor entryAt(long slot) {
    return new ByteCursor(entries.array(), (int) (slot & OFFSET) - 1);
  }

  private Slice sightingsAt(long slot) {
    ByteCursor entry = entryAt(slot);
    entry.skipSized(1);
    return entry.readSized();
  }
}
