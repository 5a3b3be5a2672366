package io.flinklookup.core.program;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import net.thisptr.jackson.jq.internal.misc.JsonNodeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Values as jq sees them. An event's tree is a view of its tape, which all steps share, so only the
 * fields that a program touches are ever built.
 */
public final class Trees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Trees() {}

  /** It is good until the tape's object next changes. */
  public static JsonNode of(JsonTape tape, int node) {
    return tape.isObject(node) ? new View(tape, node) : of(tape.value(node));
  }

  public static JsonNode of(JsonValue value) {
    return switch (value.kind()) {
      case NULL -> NODES.nullNode();
      case BOOLEAN -> NODES.booleanNode(value.json().at(0) == 't');
      case STRING -> NODES.textNode(value.text().toString());
      case NUMBER -> number(value.json());
      case ARRAY, OBJECT -> parse(value.json());
    };
  }

  /** Throws {@link BadValueException} if it is nested too deeply to be read again. */
  public static JsonValue print(JsonNode tree) {
    return print(tree, 0);
  }

  /** As {@link #print(JsonNode)}, for a value that is to stand inside so many objects. */
  public static JsonValue print(JsonNode tree, int inside) {
    return Json.write(json -> print(tree, json, inside + 1, false));
  }

  /**
   * As {@link #print(JsonNode)}, for a row or a key, in which NaN and the infinities keep their
   * names.
   */
  public static JsonValue printData(JsonNode tree) {
    return Json.write(json -> print(tree, json, 1, true));
  }

  private static void print(JsonNode tree, JsonGenerator json, int depth, boolean data)
      throws IOException {
    if (tree.isContainerNode() && depth > Json.MAX_DEPTH) {
      throw new BadValueException("the result is " + Json.TOO_DEEP);
    }
    if (tree instanceof View view && depth == 1) {
      view.tape.value(view.node).writeTo(json);
    } else if (tree.isObject()) {
      json.writeStartObject();
      for (Map.Entry<String, JsonNode> field : tree.properties()) {
        json.writeFieldName(field.getKey());
        print(field.getValue(), json, depth + 1, data);
      }
      json.writeEndObject();
    } else if (tree.isArray()) {
      json.writeStartArray();
      for (JsonNode element : tree) {
        print(element, json, depth + 1, data);
      }
      json.writeEndArray();
    } else if (tree.isTextual()) {
      json.writeString(tree.textValue());
    } else if (tree.isInt() || tree.isLong()) {
      json.writeNumber(tree.longValue());
    } else if (data
        && tree.isFloatingPointNumber()
        && !(tree instanceof WrittenNumber)
        && !Double.isFinite(tree.doubleValue())) {
      json.writeString(Double.toString(tree.doubleValue()));
    } else {
      json.writeRawValue(
          tree instanceof WrittenNumber number
              ? number.text
              : tree.isFloatingPointNumber() ? format(tree.doubleValue()) : tree.asText());
    }
  }

  /** As jq has it, NaN is null and an infinity the largest number. */
  private static String format(double number) {
    if (Double.isNaN(number)) {
      return "null";
    }
    return number == Math.rint(number) && Math.abs(number) < 1e17
        ? Long.toString((long) number)
        : NumberOutput.toString(
            Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, number)), true);
  }

  private static JsonNode number(Slice json) {
    String text = json.toString();
    int sign = json.at(0) == '-' ? 1 : 0;
    int digits = sign;
    while (digits < json.length() && json.at(digits) >= '0' && json.at(digits) <= '9') {
      digits++;
    }
    return digits == json.length()
            && !text.equals("-0")
            && NumberInput.inLongRange(text.substring(sign), sign == 1)
        ? JsonNodeUtils.asNumericNode(Long.parseLong(text))
        : new WrittenNumber(text);
  }

  private static JsonNode parse(Slice text) {
    try (JsonParser json = Json.FACTORY.createParser(text.array(), text.from(), text.length())) {
      return parse(json, json.nextToken());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode parse(JsonParser json, JsonToken token) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      ObjectNode object = NODES.objectNode();
      for (String name; (name = json.nextFieldName()) != null; ) {
        object.set(name, parse(json, json.nextToken()));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      ArrayNode array = NODES.arrayNode();
      for (JsonToken next; (next = json.nextToken()) != JsonToken.END_ARRAY; ) {
        array.add(parse(json, next));
      }
      return array;
    }
    return token == JsonToken.VALUE_STRING
        ? NODES.textNode(json.getText())
        : of(JsonValue.literal(json.getText()));
  }

  /** A double to compute with, which comes out as it was written if it is only passed on. */
  private static final class WrittenNumber extends DoubleNode {
    private static final long serialVersionUID = 1L;
    private final String text;

    WrittenNumber(String text) {
      super(NumberInput.parseDouble(text, true));
      this.text = text;
    }
  }

  @SuppressWarnings("unchecked") // Jackson's own deepCopy is.
  private static final class View extends ObjectNode {
    private static final long serialVersionUID = 1L;
    private final transient JsonTape tape;
    private final int node;

    View(JsonTape tape, int node) {
      super(NODES, new Fields(tape, node));
      this.tape = tape;
      this.node = node;
    }
  }

  private static final class Fields extends AbstractMap<String, JsonNode> {
    private final JsonTape tape;
    private final int object;
    private final Map<String, JsonNode> built = new HashMap<>();
    private @Nullable Set<Map.Entry<String, JsonNode>> all;

    Fields(JsonTape tape, int object) {
      this.tape = tape;
      this.object = object;
    }

    @Override
    public @Nullable JsonNode get(Object name) {
      return built.computeIfAbsent(
          (String) name,
          absent -> {
            int field = tape.field(object, absent);
            return field == JsonTape.NONE ? null : of(tape, field);
          });
    }

    @Override
    public Set<Map.Entry<String, JsonNode>> entrySet() {
      if (all == null) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        for (int field = tape.firstField(object);
            field != JsonTape.NONE;
            field = tape.next(field)) {
          fields.put(tape.name(field), of(tape, field));
        }
        all = fields.entrySet();
      }
      return all;
    }
  }
}
