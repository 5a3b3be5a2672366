package io.flinklookup.core.read;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.NonFinite;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a JSON file into the elements of its array, or into the values that follow one another in
 * it. After a syntax error nobody can tell where the next one starts, so that is a fault of the
 * file.
 */
final class JsonElements {
  /** One value, exactly as it was written. Its text is good until the next is asked for. */
  record Element(Slice text, Position position) {}

  private final Origin origin;
  private final JsonParser parser;

  /** What the parser has been given, from {@link #keptFrom} on. */
  private final ByteBuilder kept = new ByteBuilder();

  private long keptFrom;
  private long elementStart;
  private boolean inArray;

  JsonElements(InputStream in, DataFile file) throws IOException {
    origin = new Origin(file, 0);
    InputStream text = BOMInputStream.builder().setInputStream(in).get();
    parser =
        NonFinite.FACTORY.createParser(
            new TeeInputStream(text, kept) {
              @Override
              protected void beforeRead(int length) {
                if (keptFrom + kept.size() - elementStart > BlockReader.MAX_RECORD_BYTES + length) {
                  throw fault("a value is " + BlockReader.TOO_LONG);
                }
              }
            });
  }

  @Nullable Element next() throws IOException {
    try {
      JsonToken token = parser.nextToken();
      while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
        inArray = !inArray;
        token = parser.nextToken();
      }
      return token == null ? null : cut(parser.currentTokenLocation());
    } catch (JsonProcessingException e) {
      // Text in another encoding shows as a syntax error; say which it is.
      String encoding = new Utf8Check().fault(aroundError());
      throw fault(
          encoding != null
              ? encoding
              : Json.describe(e)
                  + (inArray ? "" : "; if the file holds an object a line, set `format: jsonl`"));
    }
  }

  private Element cut(JsonLocation start) throws IOException {
    elementStart = start.getByteOffset();
    if (elementStart - keptFrom > Block.FULL_BYTES) {
      kept.discard((int) (elementStart - keptFrom));
      keptFrom = elementStart;
    }
    parser.finishToken();
    for (int depth = parser.currentToken().isStructStart() ? 1 : 0; depth > 0; ) {
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth > Json.MAX_DEPTH) {
        throw fault(Json.TOO_DEEP);
      }
    }
    Slice text = kept.slice().part((int) (elementStart - keptFrom), parsed());
    return new Element(text.strip(), new Position(origin, elementStart, start.getLineNr()));
  }

  /** The element so far, up to the end of the line that the parser is in. */
  private Slice aroundError() {
    int end = Math.min(parsed(), kept.size());
    while (end < kept.size() && kept.array()[end] < 0) {
      end++;
    }
    return kept.slice().part((int) (elementStart - keptFrom), end);
  }

  private int parsed() {
    return (int) (parser.currentLocation().getByteOffset() - keptFrom);
  }

  private InputException fault(String cause) {
    return new InputException(
        origin.file().name() + ":" + parser.currentLocation().getLineNr(), cause);
  }
}
