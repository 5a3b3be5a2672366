package io.flinklookup.connector.batch;

import io.flinklookup.connector.serial.BlockSerializer;
import io.flinklookup.connector.serial.Positions;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.enrich.Watermarks;
import io.flinklookup.core.hold.Held;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Blocks are batches as they come. Their events wait one by one, and go on in whole blocks again.
 */
public final class BlockForm implements EventForm<Block, Block> {
  private static final long serialVersionUID = 1L;

  private final @Nullable Watermarks watermarks;
  private final transient Positions written = new Positions();
  private final transient Positions read = new Positions();
  private final transient ByteBuilder json = new ByteBuilder();
  private final transient DataInputDeserializer in = new DataInputDeserializer();
  private final transient Block block = new Block();
  private final transient BlockFiller filler = new BlockFiller(block);

  /** Pass the stream's watermarks, if it has any. */
  public BlockForm(@Nullable Watermarks watermarks) {
    this.watermarks = watermarks;
  }

  @Override
  public TypeSerializer<Block> serializer() {
    return new BlockSerializer();
  }

  @Override
  public boolean add(Block events, long timestamp, boolean borrowed, Consumer<Block> out) {
    out.accept(events);
    return false;
  }

  @Override
  public void read(Slice event, long timestamp, Consumer<Block> out) throws IOException {
    in.setBuffer(event.array(), event.from(), event.length());
    filler.read(read.read(in), in);
    if (block.isFull()) {
      flush(out);
    }
  }

  @Override
  public void flush(Consumer<Block> out) {
    if (block.tape().text().size() > 0) {
      filler.finish();
      out.accept(block);
      block.clear();
    }
  }

  @Override
  public Block alone(Block events, long timestamp) {
    return events;
  }

  @Override
  public Block keep(Block events) {
    return events.copy();
  }

  @Override
  public BlockForm duplicate() {
    return new BlockForm(watermarks);
  }

  @Override
  public void write(Block events, int index, DataOutputView out) throws IOException {
    written.writeAlone(events.position(index), out);
    json.clear();
    events.tape().print(events.object(index), json);
    Stored.writeBytes(json.slice(), out);
  }

  @Override
  public long timestamp(Block events, int index) {
    return Held.NO_TIMESTAMP;
  }

  @Override
  public long watermarkBound(Block events, int index) {
    return watermarks == null ? Held.NO_TIMESTAMP : watermarks.time().millis(events, index);
  }

  private Object readResolve() {
    return duplicate();
  }
}
