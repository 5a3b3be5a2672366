package io.flinklookup.core.bytes;

/** Reads back, in order, what a {@link ByteBuilder} wrote. */
public final class ByteCursor {
  private final byte[] array;
  private int position;

  public ByteCursor(byte[] array, int position) {
    this.array = array;
    this.position = position;
  }

  public int position() {
    return position;
  }

  public long readLong() {
    position += Long.BYTES;
    return Words.getLong(array, position - Long.BYTES);
  }

  public long readVarLong() {
    byte next = array[position++];
    long value = next & 0x7F;
    for (int shift = 7; next < 0; shift += 7) {
      next = array[position++];
      value |= (next & 0x7FL) << shift;
    }
    return value;
  }

  public Slice readSized() {
    int length = (int) readVarLong();
    position += length;
    return new Slice(array, position - length, position);
  }

  public void skipSized(int count) {
    for (int i = 0; i < count; i++) {
      int length = (int) readVarLong();
      position += length;
    }
  }
}
