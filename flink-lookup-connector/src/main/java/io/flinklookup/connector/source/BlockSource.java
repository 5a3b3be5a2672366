package io.flinklookup.connector.source;

import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.connector.serial.FilePartsSerializer;
import io.flinklookup.core.block.Block;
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

/** Reads event files once, in blocks. */
public final class BlockSource
    implements Source<Block, FileSplit, List<FilePart>>, ResultTypeQueryable<Block> {
  private static final long serialVersionUID = 1L;

  private final EventFiles input;
  private final List<FilePart> parts;

  /** Reads these {@linkplain EventFiles#parts parts} of the input. */
  public BlockSource(EventFiles input, List<FilePart> parts) {
    this.input = input;
    this.parts = List.copyOf(parts);
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<Block, FileSplit> createReader(SourceReaderContext context) {
    return new BlockSourceReader(context, input);
  }

  @Override
  public SplitEnumerator<FileSplit, List<FilePart>> createEnumerator(
      SplitEnumeratorContext<FileSplit> context) {
    return new FileSplitEnumerator(context, parts);
  }

  @Override
  public SplitEnumerator<FileSplit, List<FilePart>> restoreEnumerator(
      SplitEnumeratorContext<FileSplit> context, List<FilePart> unassigned) {
    return new FileSplitEnumerator(context, unassigned);
  }

  @Override
  public SimpleVersionedSerializer<FileSplit> getSplitSerializer() {
    return new FileSplit.Serializer();
  }

  @Override
  public SimpleVersionedSerializer<List<FilePart>> getEnumeratorCheckpointSerializer() {
    return new FilePartsSerializer();
  }

  @Override
  public TypeInformation<Block> getProducedType() {
    return BlockType.INSTANCE;
  }
}
