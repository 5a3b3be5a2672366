package io.flinklookup.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One valid JSON value, as its text. */
public record JsonValue(Slice json) {
  public static final JsonValue NULL = literal("null");

  /** What a value is. */
  public enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT
  }

  /** Text that the caller knows to be JSON. */
  public static JsonValue literal(String json) {
    return new JsonValue(Slice.of(json));
  }

  public static JsonValue string(String text) {
    return Json.write(json -> json.writeString(text));
  }

  public static JsonValue array(List<JsonValue> elements) {
    return literal(elements.stream().map(JsonValue::toString).collect(joining(",", "[", "]")));
  }

  public Kind kind() {
    return switch (json.at(0)) {
      case '"' -> Kind.STRING;
      case 'n' -> Kind.NULL;
      case 't', 'f' -> Kind.BOOLEAN;
      case '[' -> Kind.ARRAY;
      case '{' -> Kind.OBJECT;
      default -> Kind.NUMBER;
    };
  }

  public boolean isNull() {
    return json.at(0) == 'n';
  }

  public boolean isString() {
    return json.at(0) == '"';
  }

  public boolean isContainer() {
    return json.at(0) == '{' || json.at(0) == '[';
  }

  /** A string's characters, or any other value's JSON. */
  public Slice text() {
    if (!isString()) {
      return json;
    }
    Slice inside = json.part(1, json.length() - 1);
    return inside.contains('\\') ? unescape() : inside;
  }

  /** The fields of an object, in their order. */
  public Map<String, JsonValue> fields() {
    var tape = new JsonTape();
    Map<String, JsonValue> fields = new LinkedHashMap<>();
    for (int field = tape.firstField(tape.add(this));
        field != JsonTape.NONE;
        field = tape.next(field)) {
      fields.put(tape.name(field), tape.value(field));
    }
    return fields;
  }

  /** The elements of an array. */
  public List<JsonValue> elements() {
    List<JsonValue> elements = new ArrayList<>();
    try (JsonParser parser = Json.FACTORY.createParser(json.array(), json.from(), json.length())) {
      parser.nextToken();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren().finishToken();
        elements.add(
            new JsonValue(json.part(start, (int) parser.currentLocation().getByteOffset())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return elements;
  }

  /** The text as a message shows it. */
  public String quoted() {
    return Wording.quote(text().toString());
  }

  public void writeTo(JsonGenerator generator) throws IOException {
    generator.writeRawValue(json.toString());
  }

  private Slice unescape() {
    try (JsonParser parser = Json.FACTORY.createParser(json.array(), json.from(), json.length())) {
      // Half a surrogate pair has no UTF-8 form. It must not pass for the default `?`.
      ByteBuffer bytes =
          UTF_8
              .newEncoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .replaceWith("\uFFFD".getBytes(UTF_8))
              .encode(CharBuffer.wrap(parser.nextTextValue()));
      return new Slice(bytes.array(), bytes.arrayOffset(), bytes.arrayOffset() + bytes.limit());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return json.toString();
  }
}
