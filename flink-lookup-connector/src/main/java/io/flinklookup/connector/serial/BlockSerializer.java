package io.flinklookup.connector.serial;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Writes each event of a block as it now stands, with its position. */
public final class BlockSerializer extends TypeSerializer<Block> {
  private static final long serialVersionUID = 1L;

  @Override
  public void serialize(Block block, DataOutputView out) throws IOException {
    out.writeLong(block.sourceBytes());
    out.writeInt(block.size());
    Origin previous = null;
    for (int i = 0; i < block.size(); i++) {
      previous = writePosition(block.position(i), previous, out);
      Wire.writeBytes(block.json(i).json(), out);
    }
    out.writeInt(block.unreadable().size());
    for (Unreadable line : block.unreadable()) {
      previous = writePosition(line.position(), previous, out);
      Wire.writeBytes(Slice.of(line.cause()), out);
      Wire.writeBytes(line.text(), out);
    }
  }

  @Override
  public Block deserialize(Block block, DataInputView in) throws IOException {
    block.clear();
    block.sourceBytes(in.readLong());
    var filler = new BlockFiller(block);
    Position position = null;
    for (int left = in.readInt(); left > 0; left--) {
      position = readPosition(position, in);
      filler.add(Wire.readBytes(in), position);
    }
    filler.finish();
    for (int left = in.readInt(); left > 0; left--) {
      position = readPosition(position, in);
      block
          .unreadable()
          .add(new Unreadable(position, Wire.readBytes(in).toString(), Wire.readBytes(in)));
    }
    return block;
  }

  /** Neighbours mostly share their origin, which is then written once. */
  private static Origin writePosition(
      Position position, @Nullable Origin previous, DataOutputView out) throws IOException {
    Origin origin = position.origin();
    boolean changed = !origin.equals(previous);
    out.writeBoolean(changed);
    if (changed) {
      Wire.writeFile(origin.file(), out);
      out.writeLong(origin.offset());
    }
    out.writeLong(position.offset());
    out.writeLong(position.line());
    return origin;
  }

  private static Position readPosition(@Nullable Position previous, DataInputView in)
      throws IOException {
    Origin origin =
        in.readBoolean()
            ? new Origin(Wire.readFile(in), in.readLong())
            : requireNonNull(previous).origin();
    return new Position(origin, in.readLong(), in.readLong());
  }

  @Override
  public Block deserialize(DataInputView in) throws IOException {
    return deserialize(new Block(), in);
  }

  @Override
  public Block copy(Block from) {
    var copy = new Block();
    var filler = new BlockFiller(copy);
    for (int i = 0; i < from.size(); i++) {
      filler.add(from.json(i).json(), from.position(i));
    }
    filler.finish();
    copy.unreadable().addAll(from.unreadable());
    copy.sourceBytes(from.sourceBytes());
    return copy;
  }

  @Override
  public Block copy(Block from, Block reuse) {
    return copy(from);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public TypeSerializer<Block> duplicate() {
    return this;
  }

  @Override
  public Block createInstance() {
    return new Block();
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockSerializer;
  }

  @Override
  public int hashCode() {
    return BlockSerializer.class.hashCode();
  }

  @Override
  public TypeSerializerSnapshot<Block> snapshotConfiguration() {
    return new Version1();
  }

  /** Savepoints name this class, so its name is the format's version number. */
  public static final class Version1 extends SimpleTypeSerializerSnapshot<Block> {
    public Version1() {
      super(BlockSerializer::new);
    }
  }
}
