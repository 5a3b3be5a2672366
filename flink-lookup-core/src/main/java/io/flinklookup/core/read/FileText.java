package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A file's text as UTF-8, whether it is stored so, packed, or in another encoding. */
final class FileText implements Closeable {
  private static final int GZIP_BUFFER = 1 << 16;

  private final BoundedInputStream stored;
  private final InputStream text;

  FileText(Storage storage, DataFile file, ReadOptions options, long offset) throws IOException {
    long seek = options.isStoredAsRead(file) ? offset : 0;
    stored = BoundedInputStream.builder().setInputStream(storage.open(file.path(), seek)).get();
    try {
      InputStream unpacked = file.isGzip() ? new GZIPInputStream(stored, GZIP_BUFFER) : stored;
      text = options.isUtf8() ? unpacked : toUtf8(unpacked, Charset.forName(options.encoding()));
      text.skipNBytes(offset - seek);
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  /** The length of the byte-order mark that the text starts with, if any. */
  static int byteOrderMark(Slice text) {
    return text.length() >= 3
            && text.at(0) == (byte) 0xEF
            && text.at(1) == (byte) 0xBB
            && text.at(2) == (byte) 0xBF
        ? 3
        : 0;
  }

  InputStream stream() {
    return text;
  }

  long storedBytesRead() {
    return stored.getCount();
  }

  private static InputStream toUtf8(InputStream in, Charset encoding) throws IOException {
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, encoding.newDecoder()))
        .setCharset(UTF_8)
        .get();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
