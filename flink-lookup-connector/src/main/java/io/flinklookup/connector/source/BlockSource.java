package io.flinklookup.connector.source;

import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.read.FilePart;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Reads event files in blocks: once, or as they come and grow. */
public final class BlockSource
    implements Source<Block, FileSplit, Unread>, ResultTypeQueryable<Block> {
  private static final long serialVersionUID = 1L;

  private final EventFiles input;
  private final List<FilePart> parts;

  /** Reads these {@linkplain EventFiles#parts parts} of the input; pass none if it is watched. */
  public BlockSource(EventFiles input, List<FilePart> parts) {
    this.input = input;
    this.parts = List.copyOf(parts);
  }

  @Override
  public Boundedness getBoundedness() {
    return input.watch() == null ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Block, FileSplit> createReader(SourceReaderContext context) {
    return new BlockSourceReader(context, input);
  }

  @Override
  public SplitEnumerator<FileSplit, Unread> createEnumerator(
      SplitEnumeratorContext<FileSplit> context) {
    return restoreEnumerator(context, new Unread(parts, Slice.of("")));
  }

  @Override
  public SplitEnumerator<FileSplit, Unread> restoreEnumerator(
      SplitEnumeratorContext<FileSplit> context, Unread unread) {
    return new FileSplitEnumerator(context, input, unread);
  }

  @Override
  public SimpleVersionedSerializer<FileSplit> getSplitSerializer() {
    return new FileSplit.Serializer();
  }

  @Override
  public SimpleVersionedSerializer<Unread> getEnumeratorCheckpointSerializer() {
    return new Unread.Serializer();
  }

  @Override
  public TypeInformation<Block> getProducedType() {
    return BlockType.INSTANCE;
  }
}
