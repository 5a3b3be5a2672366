package io.flinklookup.core.block;

import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some records, each a JSON object with its source position, and the lines among them that could
 * not be read. A record can {@linkplain #detach leave} its block and {@linkplain #add join}
 * another.
 */
public final class Block {
  /** Small enough that a block, its index and its output stay in the processor's cache. */
  public static final int FULL_BYTES = 1 << 16;

  private static final int MOST_UNREADABLE = 1_000;

  private final JsonTape tape;
  private final List<Unreadable> unreadable = new ArrayList<>();
  private int[] objects = new int[1];
  private Position[] positions = new Position[1];
  private int size;
  private long sourceBytes;

  public Block() {
    this(new JsonTape());
  }

  private Block(JsonTape tape) {
    this.tape = tape;
  }

  /** Whether whoever fills it one record at a time should now pass it on. */
  public boolean isFull() {
    return tape.text().size() >= FULL_BYTES || unreadable.size() >= MOST_UNREADABLE;
  }

  public int size() {
    return size;
  }

  public JsonTape tape() {
    return tape;
  }

  /** The record's node on the {@link #tape}. */
  public int object(int index) {
    return objects[index];
  }

  public Position position(int index) {
    return positions[index];
  }

  /** The record as it now stands. */
  public JsonValue json(int index) {
    return tape.value(objects[index]);
  }

  /** Adds an object that is on this block's tape already. */
  public void add(int object, Position position) {
    if (size == objects.length) {
      objects = Arrays.copyOf(objects, size * 2);
      positions = Arrays.copyOf(positions, size * 2);
    }
    objects[size] = object;
    positions[size++] = position;
  }

  /** Adds a copy of a record from elsewhere. */
  public void add(JsonValue json, Position position) {
    add(tape.add(json), position);
  }

  /** Gives every record this stamp. */
  public void stamp(long millis) {
    for (int i = 0; i < size; i++) {
      Position old = positions[i];
      positions[i] = new Position(old.origin(), old.offset(), old.line(), millis);
    }
  }

  /** A block of this one record, which shares nothing with this block. */
  public Block detach(int index) {
    var alone = new Block();
    alone.add(json(index), position(index));
    return alone;
  }

  /** The records as they now stand, sharing nothing with this block. */
  public Block copy() {
    var copy = new Block();
    var filler = new BlockFiller(copy);
    filler.addAll(this);
    filler.finish();
    return copy;
  }

  /**
   * A block on the same tape for each of so many shares that has any records. They are good for as
   * long as this block is.
   */
  public List<Block> divide(int[] shareOfEach, int shares) {
    @Nullable Block[] parts = new Block[shares];
    List<Block> filled = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Block part = parts[shareOfEach[i]];
      if (part == null) {
        part = new Block(tape);
        parts[shareOfEach[i]] = part;
        filled.add(part);
      }
      part.add(objects[i], positions[i]);
    }
    return filled;
  }

  /** Takes a record out. The others keep their indexes until {@link #compact}. */
  public void remove(int index) {
    objects[index] = JsonTape.NONE;
  }

  public void compact() {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (objects[i] != JsonTape.NONE) {
        objects[kept] = objects[i];
        positions[kept++] = positions[i];
      }
    }
    size = kept;
  }

  /** The lines that are no records. Whoever deals with them clears the list. */
  public List<Unreadable> unreadable() {
    return unreadable;
  }

  /** How many bytes of the stored file were read for this block, as a measure of progress. */
  public long sourceBytes() {
    return sourceBytes;
  }

  public void sourceBytes(long bytes) {
    sourceBytes = bytes;
  }

  public void clear() {
    tape.clear();
    unreadable.clear();
    size = 0;
    sourceBytes = 0;
  }
}
