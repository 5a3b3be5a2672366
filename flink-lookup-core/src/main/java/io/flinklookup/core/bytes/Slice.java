package io.flinklookup.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A view of part of an array. It compares by content, and its text is UTF-8. */
public final class Slice {
  private static final long ONES = 0x0101010101010101L;

  private final byte[] array;
  private final int from;
  private final int to;

  public Slice(byte[] array, int from, int to) {
    this.array = array;
    this.from = from;
    this.to = to;
  }

  public static Slice of(byte[] array) {
    return new Slice(array, 0, array.length);
  }

  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public byte[] array() {
    return array;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public int length() {
    return to - from;
  }

  public byte at(int index) {
    return array[from + index];
  }

  public Slice part(int start, int end) {
    return new Slice(array, from + start, from + end);
  }

  public boolean contains(char ascii) {
    int at = from;
    for (long wanted = ONES * ascii; at <= to - Long.BYTES; at += Long.BYTES) {
      long zeroWhereFound = Words.getLong(array, at) ^ wanted;
      if (((zeroWhereFound - ONES) & ~zeroWhereFound & (ONES << 7)) != 0) {
        return true;
      }
    }
    while (at < to && array[at] != ascii) {
      at++;
    }
    return at < to;
  }

  /** The index of the first byte beyond ASCII from this one on; or the length. */
  public int skipAscii(int index) {
    int at = from + index;
    while (at <= to - Long.BYTES && isAscii(at)) {
      at += Long.BYTES;
    }
    while (at < to && array[at] >= 0) {
      at++;
    }
    return at - from;
  }

  /** An index after this one at which eight bytes of ASCII start; or the length. */
  public int skipToAscii(int index) {
    for (int at = from + index; at <= to - Long.BYTES; at += Long.BYTES) {
      if (isAscii(at)) {
        return at - from;
      }
    }
    return length();
  }

  private boolean isAscii(int word) {
    return (Words.getLong(array, word) & (ONES << 7)) == 0;
  }

  /** Without spaces, tabs and line breaks at either end. */
  public Slice strip() {
    int start = from;
    int end = to;
    while (start < end && isSpace(array[start])) {
      start++;
    }
    while (end > start && isSpace(array[end - 1])) {
      end--;
    }
    return new Slice(array, start, end);
  }

  public static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || b == '\n' || b == '\r';
  }

  public void copyTo(byte[] target, int at) {
    System.arraycopy(array, from, target, at, to - from);
  }

  public byte[] copy() {
    return Arrays.copyOfRange(array, from, to);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slice that
        && Arrays.equals(array, from, to, that.array, that.from, that.to);
  }

  @Override
  public int hashCode() {
    return ByteBuffer.wrap(array, from, length()).hashCode();
  }

  @Override
  public String toString() {
    return new String(array, from, length(), UTF_8);
  }
}
