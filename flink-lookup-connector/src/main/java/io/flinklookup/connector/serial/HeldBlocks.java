package io.flinklookup.connector.serial;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.hold.Held;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The events of blocks wait one by one, and go on in whole blocks again. */
public final class HeldBlocks implements HeldForm<Block> {
  private static final long serialVersionUID = 1L;

  private final @Nullable EventTime watermarks;
  private final transient Positions written = new Positions();
  private final transient Positions read = new Positions();
  private final transient ByteBuilder json = new ByteBuilder();
  private final transient DataInputDeserializer in = new DataInputDeserializer();
  private final transient Block block = new Block();
  private final transient BlockFiller filler = new BlockFiller(block);

  /** Pass the time that the stream's watermarks follow, if it has any. */
  public HeldBlocks(@Nullable EventTime watermarks) {
    this.watermarks = watermarks;
  }

  @Override
  public TypeSerializer<Block> serializer() {
    return new BlockSerializer();
  }

  @Override
  public void write(Block events, int index, DataOutputView out) throws IOException {
    written.writeAlone(events.position(index), out);
    json.clear();
    events.tape().print(events.object(index), json);
    Stored.writeBytes(json.slice(), out);
  }

  @Override
  public long timestamp(Block events, int index, long ofRecord) {
    return watermarks == null ? Held.NO_TIMESTAMP : watermarks.millis(events, index);
  }

  @Override
  public void read(Held held, Batches<Block> out) throws IOException {
    in.setBuffer(held.event().array(), held.event().from(), held.event().length());
    filler.read(read.read(in), in);
    if (block.isFull()) {
      flush(out);
    }
  }

  @Override
  public void flush(Batches<Block> out) {
    filler.finish();
    if (block.size() > 0) {
      out.accept(block, Held.NO_TIMESTAMP);
      block.clear();
    }
  }

  private Object readResolve() {
    return new HeldBlocks(watermarks);
  }
}
