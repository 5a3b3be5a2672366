package io.flinklookup.core.read;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a part of a file, a block at a time. A fault of the whole file is an {@link
 * InputException}.
 */
public final class BlockReader implements AutoCloseable {
  /** The longest line, CSV row or array element. */
  public static final int MAX_RECORD_BYTES = 16 << 20;

  static final String TOO_LONG = "longer than the limit of " + (MAX_RECORD_BYTES >> 20) + " MB";

  private final DataFile file;
  private final FileText text;
  private final Decoder decoder;
  private final List<String> columns;
  private long bytesReported;

  public BlockReader(Storage storage, FilePart part, ReadOptions options) {
    file = part.file();
    Format format = options.formatOf(file);
    CsvHeader header = format == Format.CSV ? CsvHeader.find(storage, file, options) : null;
    columns = header == null ? List.of() : header.named();
    FilePart unread = header != null && part.from() == 0 ? header.rows().upTo(part.to()) : part;
    try {
      text =
          new FileText(storage, file, options, format == Format.JSON ? 0 : Lines.firstByte(unread));
    } catch (IOException e) {
      throw InputException.at(file.name(), e);
    }
    try {
      decoder = decoder(format, header, text.stream(), unread, options);
    } catch (IOException e) {
      close();
      throw InputException.at(file.name(), e);
    } catch (InputException e) {
      close();
      throw e;
    }
  }

  private static Decoder decoder(
      Format format, @Nullable CsvHeader header, InputStream in, FilePart part, ReadOptions options)
      throws IOException {
    return switch (format) {
      case JSONL -> new JsonLinesDecoder(new Lines(in, part), options.objectsOnly());
      case JSON -> new JsonArrayDecoder(in, part, options.objectsOnly());
      case STROOM_XML -> new StroomDecoder(in, part.file(), options.map(), !options.isUtf8());
      case CSV -> new CsvDecoder(new Lines(in, part), requireNonNull(header));
    };
  }

  /** Replaces the block's content with the next records, which may be none; false at the end. */
  public boolean read(Block block) {
    block.clear();
    try {
      boolean more = decoder.decode(block);
      block.sourceBytes(text.storedBytesRead() - bytesReported);
      bytesReported = text.storedBytesRead();
      return more;
    } catch (IOException e) {
      throw InputException.at(file.name(), e);
    }
  }

  /** The columns of a CSV file; empty for other formats. */
  public List<String> header() {
    return columns;
  }

  /** The maps that a Stroom file has shown so far. */
  public Set<String> maps() {
    return decoder.maps();
  }

  /** What is still to be read. A new reader of it goes on where this one stands. */
  public FilePart rest() {
    return decoder.rest();
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw InputException.at(file.name(), e);
    }
  }
}
