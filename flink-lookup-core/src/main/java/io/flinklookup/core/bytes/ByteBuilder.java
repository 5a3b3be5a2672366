package io.flinklookup.core.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes with no locks, whose content can be read in place. */
public final class ByteBuilder extends OutputStream {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private byte[] array;
  private int size;

  public ByteBuilder() {
    this(64);
  }

  public ByteBuilder(int capacity) {
    array = new byte[capacity];
  }

  /** The array of the moment: growing replaces it, and leaves the old one as it was. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public Slice slice() {
    return new Slice(array, 0, size);
  }

  public void clear() {
    size = 0;
  }

  @Override
  public void write(int b) {
    int at = reserve(1);
    array[at] = (byte) b;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    int at = reserve(length);
    System.arraycopy(bytes, from, array, at, length);
  }

  public void write(Slice bytes) {
    write(bytes.array(), bytes.from(), bytes.length());
  }

  public void writeLong(long value) {
    int at = reserve(Long.BYTES);
    Words.putLong(array, at, value);
  }

  /** Seven bits a byte, lowest first; {@link ByteCursor#readVarLong} reads it. */
  public void writeVarLong(long value) {
    long rest = value;
    while (rest >>> 7 != 0) {
      write((int) (rest | 0x80));
      rest >>>= 7;
    }
    write((int) rest);
  }

  /** The length and then the bytes; {@link ByteCursor#readSized} reads it. */
  public void writeSized(Slice bytes) {
    writeVarLong(bytes.length());
    write(bytes);
  }

  /** Adds room for the caller to fill, and returns where it starts. */
  public int reserve(int length) {
    if (length > array.length - size) {
      grow(Math.addExact(size, length));
    }
    size += length;
    return size - length;
  }

  public void ensureCapacity(int bytes) {
    if (bytes > array.length) {
      grow(bytes);
    }
  }

  /** Drops the first bytes, and moves the rest to the front. */
  public void discard(int length) {
    size -= length;
    System.arraycopy(array, length, array, 0, size);
  }

  /** Appends from the stream until this holds {@code wanted} bytes; false if the stream ended. */
  public boolean fill(InputStream in, int wanted) throws IOException {
    int missing = Math.max(0, wanted - size);
    int at = reserve(missing);
    size = at + in.readNBytes(array, at, missing);
    return size >= wanted;
  }

  private void grow(int needed) {
    array =
        Arrays.copyOf(
            array, (int) Math.max(needed, Math.min(array.length * 3L / 2, LARGEST_ARRAY)));
  }
}
