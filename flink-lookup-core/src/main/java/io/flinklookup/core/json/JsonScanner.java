package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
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

  private @Nullable OffsetParser parser;

  private int valueLimit;

  /** A scanner for values that end at or before {@code limit} in the tape's text. */
  public JsonScanner(JsonTape tape, int limit) {
    this.tape = tape;
    this.limit = limit;
  }

  /** Checks any JSON text, and gives it on one line with no repeated fields. */
  public static JsonValue parse(Slice text) {
    var tape = new JsonTape();
    var value =
        tape.value(
                tape.add(
                    new JsonValue(
                        Objects.requireNonNullElse(NonFinite.quoted(text), text).strip())))
            .json();
    var oneLine = new ByteBuilder(value.length());
    joinLines(value, oneLine);
    return new JsonValue(oneLine.slice());
  }

  /** Copies valid JSON without its line breaks and indents, which can only stand between tokens. */
  public static void joinLines(Slice json, ByteBuilder out) {
    int copied = 0;
    for (int i = json.contains('\n') || json.contains('\r') ? 0 : json.length();
        i < json.length();
        i++) {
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
  private int scan(int from, int to) {
    valueLimit = to;
    try {
      if (parser == null) {
        parser = OffsetParser.of(tape.text().array(), from, limit);
      }
      return scanRoot(parser, from, to);
    } catch (IOException e) {
      boolean cutShort =
          e instanceof JsonEOFException || (parser != null && parser.position() > to);
      close();
      throw new BadValueException(cutShort ? CUT_SHORT : Json.describe(e));
    } catch (BadValueException e) {
      close();
      throw e;
    }
  }

  /** As {@code scan}, for a user's text, in which a bare NaN or infinity becomes text. */
  public int scanRecord(int from, int to) {
    try {
      return scan(from, to);
    } catch (BadValueException e) {
      Slice quoted = NonFinite.quoted(tape.text().slice().part(from, to));
      if (quoted == null) {
        throw e;
      }
      return tape.add(new JsonValue(quoted));
    }
  }

  private int scanRoot(OffsetParser json, int from, int to) throws IOException {
    JsonToken token = json.nextToken();
    if (token == null) {
      throw new BadValueException(CUT_SHORT);
    }
    int node = tape.root(from);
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

  private int stringEnd(OffsetParser json) throws IOException {
    json.finishToken();
    return json.position();
  }

  /** Returns the end of the container. */
  private int scanContainer(OffsetParser json, JsonToken start, int node, int depth)
      throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw new BadValueException(Json.TOO_DEEP);
    }
    tape.open(node);
    return start == JsonToken.START_OBJECT
        ? scanObject(json, node, depth)
        : scanArray(json, node, depth);
  }

  private int scanObject(OffsetParser json, int object, int depth) throws IOException {
    NameTable names = tape.names();
    int name = names.readName(json, tape.nameId(object), true);
    int start = tokenStart(json);
    int previousEnd = JsonTape.NONE;
    int last = JsonTape.NONE;
    int nameBits = 0;
    int count = 0;
    while (name != NameTable.UNNAMED) {
      JsonToken token = json.nextToken();
      last = tape.follow(object, last, name, previousEnd, start, json.tokenStart());
      nameBits |= 1 << name;
      count++;
      if (token.isStructStart()) {
        scanChild(json, token, object, last, depth);
      }
      // Jackson tells where tokens start, so a value's end shows once the next token is known.
      name = names.readName(json, name, false);
      start = tokenStart(json);
      previousEnd = endBefore(start);
      tape.close(last, previousEnd);
    }
    tape.seal(object, last, nameBits);
    if (Integer.bitCount(nameBits) < count) {
      repeats.drop(tape, object);
    }
    return start + 1;
  }

  private int scanArray(OffsetParser json, int array, int depth) throws IOException {
    while (true) {
      JsonToken token = json.nextToken();
      int start = tokenStart(json);
      if (token == JsonToken.END_ARRAY) {
        return start + 1;
      }
      if (token.isStructStart()) {
        int node = tape.append(array, NameTable.UNNAMED, JsonTape.NONE, start, start);
        scanChild(json, token, array, node, depth);
      }
    }
  }

  private void scanChild(OffsetParser json, JsonToken token, int parent, int child, int depth)
      throws IOException {
    tape.close(child, scanContainer(json, token, child, depth + 1));
    if (tape.isEdited(child)) {
      tape.markEdited(parent);
    }
  }

  private int tokenStart(OffsetParser json) {
    int start = json.tokenStart();
    if (start >= valueLimit) {
      throw new BadValueException(CUT_SHORT);
    }
    return start;
  }

  private int endBefore(int tokenStart) {
    byte[] text = tape.text().array();
    int end = text[tokenStart - 1] == ',' ? tokenStart - 1 : tokenStart;
    if (text[end - 1] <= ' ') {
      do {
        end--;
      } while (text[end - 1] <= ' ' || text[end - 1] == ',');
    }
    return end;
  }

  /** Lets go of the parser. The next scan, if any, starts a new one. */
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
