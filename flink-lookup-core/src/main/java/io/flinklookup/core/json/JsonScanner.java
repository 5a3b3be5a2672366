package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Validates text that is on a tape, and indexes its fields. One Jackson parser serves a whole run
 * of values, because starting a parser costs as much as reading a short line.
 */
public final class JsonScanner implements AutoCloseable {
  private static final String CUT_SHORT = "not valid JSON: the text ends before the value does";

  private final JsonTape tape;
  private final int limit;
  private final RepeatedFields repeats = new RepeatedFields();

  private @Nullable JsonParser parser;
  private int parserStart;
  private int valueLimit;

  /** A scanner for values that end at or before {@code limit} in the tape's text. */
  public JsonScanner(JsonTape tape, int limit) {
    this.tape = tape;
    this.limit = limit;
  }

  /** Checks any JSON text, and gives it on one line with no repeated fields. */
  public static JsonValue parse(Slice text) {
    var tape = new JsonTape();
    var value = tape.value(tape.add(new JsonValue(text.strip()))).json();
    var oneLine = new ByteBuilder(value.length());
    joinLines(value, oneLine);
    return new JsonValue(oneLine.slice());
  }

  /** Copies valid JSON without its line breaks and indents, which can only stand between tokens. */
  public static void joinLines(Slice json, ByteBuilder out) {
    int copied = 0;
    for (int i = 0; i < json.length(); i++) {
      if (json.at(i) == '\n' || json.at(i) == '\r') {
        out.write(json.part(copied, i));
        while (i + 1 < json.length() && Slice.isSpace(json.at(i + 1))) {
          i++;
        }
        copied = i + 1;
      }
    }
    out.write(json.part(copied, json.length()));
  }

  static int scanOne(JsonTape tape, int from, int to) {
    try (var scanner = new JsonScanner(tape, to)) {
      return scanner.scan(from, to);
    }
  }

  /**
   * Indexes the one value that fills the range, and returns its node. Ranges come in order. After a
   * good value, only white space may stand before the next range, unless {@link #close} is called.
   *
   * @throws BadValueException if the range holds anything else
   */
  public int scan(int from, int to) {
    valueLimit = to;
    try {
      if (parser == null) {
        parser = Json.FACTORY.createParser(tape.text().array(), from, limit - from);
        parserStart = from;
      }
      return scanRoot(parser, from, to);
    } catch (IOException e) {
      boolean cutShort =
          e instanceof JsonEOFException
              || (parser != null && parserStart + parser.currentLocation().getByteOffset() > to);
      close();
      throw new BadValueException(cutShort ? CUT_SHORT : Json.describe(e));
    } catch (BadValueException e) {
      close();
      throw e;
    }
  }

  private int scanRoot(JsonParser json, int from, int to) throws IOException {
    JsonToken token = json.nextToken();
    if (token == null) {
      throw new BadValueException(CUT_SHORT);
    }
    int node = tape.add(JsonTape.NONE, JsonTape.NONE, "");
    tape.place(node, JsonTape.NONE, from, from);
    int end;
    if (token.isStructStart()) {
      end = scanContainer(json, token, node, 1);
    } else {
      end = token == JsonToken.VALUE_STRING ? stringEnd(json) : from + json.getTextLength();
    }
    if (end != to) {
      throw new BadValueException("not valid JSON: more text follows the value");
    }
    tape.close(node, end);
    return node;
  }

  private int stringEnd(JsonParser json) throws IOException {
    json.finishToken();
    return parserStart + (int) json.currentLocation().getByteOffset();
  }

  /** Returns the end of the container. */
  private int scanContainer(JsonParser json, JsonToken start, int node, int depth)
      throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw new BadValueException(Json.TOO_DEEP);
    }
    return start == JsonToken.START_OBJECT
        ? scanObject(json, node, depth)
        : scanArray(json, node, depth);
  }

  private int scanObject(JsonParser json, int object, int depth) throws IOException {
    int previous = JsonTape.NONE;
    int count = 0;
    while (true) {
      String name = json.nextFieldName();
      int start = tokenStart(json);
      // Jackson tells where tokens start, so a value's end shows once the next token is known.
      int previousEnd = previous == JsonTape.NONE ? JsonTape.NONE : endBefore(start);
      if (previous != JsonTape.NONE) {
        tape.close(previous, previousEnd);
      }
      if (name == null) {
        repeats.drop(tape, object, count);
        return start + 1;
      }
      JsonToken token = json.nextToken();
      int field = tape.add(object, previous, name);
      tape.place(field, previousEnd, start, tokenStart(json));
      if (token.isStructStart()) {
        scanChild(json, token, object, field, depth);
      }
      previous = field;
      count++;
    }
  }

  private int scanArray(JsonParser json, int array, int depth) throws IOException {
    int previous = JsonTape.NONE;
    while (true) {
      JsonToken token = json.nextToken();
      int start = tokenStart(json);
      if (token == JsonToken.END_ARRAY) {
        return start + 1;
      }
      if (token.isStructStart()) {
        int node = tape.add(array, previous, "");
        tape.place(node, JsonTape.NONE, start, start);
        scanChild(json, token, array, node, depth);
        previous = node;
      }
    }
  }

  private void scanChild(JsonParser json, JsonToken token, int parent, int child, int depth)
      throws IOException {
    tape.close(child, scanContainer(json, token, child, depth + 1));
    if (tape.isEdited(child)) {
      tape.markEdited(parent);
    }
  }

  private int tokenStart(JsonParser json) {
    int start = parserStart + (int) json.currentTokenLocation().getByteOffset();
    if (start >= valueLimit) {
      throw new BadValueException(CUT_SHORT);
    }
    return start;
  }

  private int endBefore(int tokenStart) {
    byte[] text = tape.text().array();
    int end = tokenStart;
    while (text[end - 1] == ',' || text[end - 1] <= ' ') {
      end--;
    }
    return end;
  }

  /** Lets go of the parser. The next {@link #scan}, if any, starts a new one. */
  @Override
  public void close() {
    if (parser != null) {
      try {
        parser.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      parser = null;
    }
  }
}
