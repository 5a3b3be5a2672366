package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.bytes.Slice;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Jackson lets some malformed UTF-8 through, so the JDK's decoder has the say. */
final class Utf8Check {
  static final String FAULT = "not valid UTF-8; save the file as UTF-8, or name its `encoding`";

  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer scratch = CharBuffer.allocate(1024);

  /** Null if the text is UTF-8. */
  @Nullable String fault(Slice text) {
    ByteBuffer bytes = ByteBuffer.wrap(text.array(), text.from(), text.length());
    // The decoder never speeds up again after a byte beyond ASCII, so it gets only the runs of
    // those.
    for (int at = text.skipAscii(0);
        at < text.length();
        at = text.skipAscii(bytes.limit() - text.from())) {
      bytes.limit(text.from() + text.skipToAscii(at)).position(text.from() + at);
      CoderResult result;
      do {
        result = decoder.reset().decode(bytes, scratch.clear(), true);
      } while (result.isOverflow());
      if (result.isError()) {
        return FAULT;
      }
    }
    return null;
  }
}
