package io.flinklookup.connector.serial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes each event of a block as it now stands, with its position. */
public final class BlockSerializer extends StatelessSerializer<Block> {
  private static final long serialVersionUID = 1L;

  @Override
  public void serialize(Block block, DataOutputView out) throws IOException {
    var positions = new Positions();
    var json = new ByteBuilder(256);
    out.writeLong(block.sourceBytes());
    out.writeInt(block.size());
    for (int i = 0; i < block.size(); i++) {
      positions.writeNext(block.position(i), out);
      json.clear();
      block.tape().print(block.object(i), json);
      Stored.writeBytes(json.slice(), out);
    }
    out.writeInt(block.unreadable().size());
    for (Unreadable line : block.unreadable()) {
      positions.writeNext(line.position(), out);
      Stored.writeBytes(Slice.of(line.cause()), out);
      Stored.writeBytes(line.text(), out);
    }
  }

  @Override
  public Block deserialize(DataInputView in) throws IOException {
    var block = new Block();
    block.sourceBytes(in.readLong());
    var positions = new Positions();
    var filler = new BlockFiller(block);
    int events = in.readInt();
    for (int i = 0; i < events; i++) {
      filler.read(positions.read(in), in);
      if (i == 0) {
        block
            .tape()
            .expect(Math.min(2L * Block.FULL_BYTES, (long) events * block.tape().text().size()));
      }
    }
    filler.finish();
    for (int left = in.readInt(); left > 0; left--) {
      block
          .unreadable()
          .add(
              new Unreadable(
                  positions.read(in),
                  new String(Stored.readBytes(in), UTF_8),
                  Slice.of(Stored.readBytes(in))));
    }
    return block;
  }

  @Override
  public Block copy(Block from) {
    Block copy = from.copy();
    copy.unreadable().addAll(from.unreadable());
    copy.sourceBytes(from.sourceBytes());
    return copy;
  }

  @Override
  public Block createInstance() {
    return new Block();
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
