package io.flinklookup.core.live;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.key.Key;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Pages in the heap. Each is one array that also holds its name, so that finding it takes two cache
 * misses where a map of keys would take six, and a copy of the store shares all of them.
 */
public final class HeapPages implements PageStore {
  private static final int FIRST_SLOTS = 16;
  private static final int CACHE_LINE = 64;

  /** A short history fits in so many bytes. */
  private static final int PREFETCHED_BYTES = 6 * CACHE_LINE;

  /** By linear probing: the sized key, the page's number and its content. At most half are used. */
  private byte[] @Nullable [] entries;

  private int[] hashes;
  private int size;
  private volatile long bytes;

  /** Written only so that the compiler keeps the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  public HeapPages() {
    this(new byte[FIRST_SLOTS][], new int[FIRST_SLOTS], 0, 0);
  }

  private HeapPages(byte[] @Nullable [] entries, int[] hashes, int size, long bytes) {
    this.entries = entries;
    this.hashes = hashes;
    this.size = size;
    this.bytes = bytes;
  }

  public static HeapPages read(DataInput in) throws IOException {
    var pages = new HeapPages();
    int count = in.readInt();
    // Entries come in the order of their slots, which would pile up in a smaller table.
    pages.resize(Math.max(FIRST_SLOTS, Integer.highestOneBit(count) * 4));
    for (int i = 0; i < count; i++) {
      var entry = Slice.of(Stored.readBytes(in));
      var name = new ByteCursor(entry.array(), 0);
      pages.put(
          Key.fromBytes(name.readSized()),
          name.readLong(),
          entry.part(name.position(), entry.length()));
    }
    return pages;
  }

  /** Flink's streams take single bytes slowly, so each entry goes in one piece. */
  public void write(DataOutput out) throws IOException {
    out.writeInt(size);
    var chunk = new ByteBuilder();
    var chunkOut = new DataOutputStream(chunk);
    for (byte[] entry : entries) {
      if (entry != null) {
        Stored.writeBytes(Slice.of(entry), chunkOut);
      }
      if (chunk.size() >= Block.FULL_BYTES) {
        out.write(chunk.array(), 0, chunk.size());
        chunk.clear();
      }
    }
    out.write(chunk.array(), 0, chunk.size());
  }

  public HeapPages copy() {
    return new HeapPages(entries.clone(), hashes.clone(), size, bytes);
  }

  int size() {
    return size;
  }

  /** Any thread may ask. */
  public long bytes() {
    return bytes;
  }

  @Override
  public @Nullable Slice get(Key key, long page) {
    byte[] entry = entries[slotOf(key, page)];
    if (entry == null) {
      return null;
    }
    var name = new ByteCursor(entry, 0);
    name.skipSized(1);
    return new Slice(entry, name.position() + Long.BYTES, entry.length);
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
  public void put(Key key, long page, Slice content) {
    var entry = new ByteBuilder(key.bytes().length() + 1 + Long.BYTES + content.length());
    entry.writeSized(key.bytes());
    entry.writeLong(page);
    entry.write(content);
    int slot = slotOf(key, page);
    byte[] old = entries[slot];
    entries[slot] = entry.size() == entry.array().length ? entry.array() : entry.slice().copy();
    hashes[slot] = hash(key, page);
    bytes += entry.size() - (old == null ? 0 : old.length);
    if (old == null && ++size > entries.length / 2) {
      resize(entries.length * 2);
    }
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
  public void remove(Key key, long page) {
    int free = slotOf(key, page);
    byte[] old = entries[free];
    if (old == null) {
      return;
    }
    bytes -= old.length;
    size--;
    // Later entries move up, unless that would put one before the slot where its search starts.
    int mask = entries.length - 1;
    for (int slot = (free + 1) & mask; entries[slot] != null; slot = (slot + 1) & mask) {
      if (((slot - hashes[slot]) & mask) >= ((slot - free) & mask)) {
        entries[free] = entries[slot];
        hashes[free] = hashes[slot];
        free = slot;
      }
    }
    entries[free] = null;
    if (entries.length > FIRST_SLOTS && size < entries.length / 8) {
      resize(entries.length / 2);
    }
  }

  @Override
  public List<Key> keys(Predicate<Key> test) {
    List<Key> keys = new ArrayList<>();
    for (byte[] entry : entries) {
      if (entry != null) {
        var name = new ByteCursor(entry, 0);
        Key key = Key.fromBytes(name.readSized());
        if (name.readLong() == HEAD && test.test(key)) {
          keys.add(key);
        }
      }
    }
    return keys;
  }

  /** Each loop waits for nothing, so the cache misses of all keys overlap. */
  @Override
  public void prefetch(@Nullable Key[] keys) {
    byte[] @Nullable [] found = new byte[keys.length][];
    int sum = 0;
    for (int i = 0; i < keys.length; i++) {
      int slot = hash(Objects.requireNonNullElse(keys[i], Key.EMPTY), HEAD) & (entries.length - 1);
      sum += hashes[slot];
      found[i] = entries[slot];
    }
    for (byte[] entry : found) {
      sum += entry == null ? 0 : entry.length;
    }
    for (byte[] entry : found) {
      for (int at = CACHE_LINE / 2;
          entry != null && at < Math.min(entry.length, PREFETCHED_BYTES);
          at += CACHE_LINE) {
        sum += entry[at];
      }
    }
    touched = sum;
  }

  /** Where the page is, or else where it would go. */
  private int slotOf(Key key, long page) {
    int hash = hash(key, page);
    int mask = entries.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      byte[] entry = entries[slot];
      if (entry == null) {
        return slot;
      }
      var name = new ByteCursor(entry, 0);
      if (hashes[slot] == hash && name.readSized().equals(key.bytes()) && name.readLong() == page) {
        return slot;
      }
    }
  }

  private void resize(int slots) {
    byte[] @Nullable [] oldEntries = entries;
    int[] oldHashes = hashes;
    entries = new byte[slots][];
    hashes = new int[slots];
    for (int old = 0; old < oldEntries.length; old++) {
      if (oldEntries[old] != null) {
        int slot = oldHashes[old] & (slots - 1);
        while (entries[slot] != null) {
          slot = (slot + 1) & (slots - 1);
        }
        entries[slot] = oldEntries[old];
        hashes[slot] = oldHashes[old];
      }
    }
  }

  private static int hash(Key key, long page) {
    return (int) (((key.hash() + page) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
  }
}
