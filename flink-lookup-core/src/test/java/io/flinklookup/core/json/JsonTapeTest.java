package io.flinklookup.core.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flinklookup.core.bytes.Slice;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class JsonTapeTest {
  private static final ObjectMapper LENIENT = new ObjectMapper();
  private static final ObjectMapper STRICT =
      new ObjectMapper().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
  private static final String[] SCALARS = {
    "1", "-2.50", "null", "true", "\"\"", "\"a, \\\"b\\\" }\"", "\"é \""
  };

  @Property(seed = "2", tries = 500)
  void editsAgreeWithATree(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    var tape = new JsonTape();
    // Few names make repeats; many outnumber the bits that tell which names an object holds.
    int names = random.nextBoolean() ? 4 : 80;
    for (int record = 0; record < 5; record++) {
      String text = object(random, names, 3);
      int object = tape.add(JsonValue.literal(text));
      var tree = (ObjectNode) LENIENT.readTree(text);
      for (int edits = random.nextInt(6); edits > 0; edits--) {
        List<String> path = path(random, names);
        String value = LENIENT.readTree(value(random, names, 2)).toString();
        FieldPath.of(String.join(".", path)).write(tape, object, JsonValue.literal(value));
        put(tree, path, LENIENT.readTree(value));

        List<String> probe = path(random, names);
        JsonNode expected = probe.stream().reduce((JsonNode) tree, JsonNode::path, (a, b) -> b);
        assertThat(
                STRICT.readTree(
                    FieldPath.of(String.join(".", probe)).read(tape, object).toString()))
            .isEqualTo(expected.isMissingNode() ? NullNode.instance : expected);
      }
      assertThat(STRICT.readTree(tape.value(object).toString())).isEqualTo(tree);
    }
  }

  @Test
  void untouchedFieldsKeepTheirSpelling() {
    String fields =
        "\"n\": 1.10E+400, \"big\" : 123456789012345678901234567890, \"s\":\"\\u00e9\\/\"";
    assertThat(edited("{" + fields + "}", "x", "1")).isEqualTo("{" + fields + ",\"x\":1}");
  }

  @Test
  void aFieldIsReplacedInItsPlace() {
    assertThat(edited("{\"a\":1,\"\\u0062\":2,\"c\":3}", "b", "9"))
        .isEqualTo("{\"a\":1,\"b\":9,\"c\":3}");
  }

  @Test
  void aNameWithADotWinsOverThePath() {
    assertThat(edited("{\"a\":{\"b\":1},\"a.b\":2}", "a.b", "9"))
        .isEqualTo("{\"a\":{\"b\":1},\"a.b\":9}");
    assertThat(edited("{\"a.b\":{\"c\":2}}", "a.b.c", "9")).isEqualTo("{\"a.b\":{\"c\":9}}");
  }

  @Test
  void aRepeatedNameKeepsItsLastValueAtAnyDepth() {
    assertThat(
            JsonScanner.parse(Slice.of("{\"a\":1,\"l\":[0,{\"b\":1,\"b\":2},3],\"a\":4}"))
                .toString())
        .isEqualTo("{\"l\":[0,{\"b\":2},3],\"a\":4}");
  }

  private static String edited(String json, String path, String value) {
    var tape = new JsonTape();
    int object = tape.add(JsonValue.literal(json));
    FieldPath.of(path).write(tape, object, JsonValue.literal(value));
    return tape.value(object).toString();
  }

  private static void put(ObjectNode tree, List<String> path, JsonNode value) {
    ObjectNode parent = tree;
    for (String name : path.subList(0, path.size() - 1)) {
      parent = parent.get(name) instanceof ObjectNode child ? child : parent.putObject(name);
    }
    parent.set(path.get(path.size() - 1), value);
  }

  private static List<String> path(Random random, int names) {
    return random.ints(1 + random.nextInt(3), 0, names).mapToObj(n -> "f" + n).toList();
  }

  private static String object(Random random, int names, int depth) {
    String space = random.nextBoolean() ? "" : " ";
    return random
        .ints(random.nextInt(depth == 3 ? names : 4), 0, names)
        .mapToObj(n -> "\"f" + n + "\"" + space + ":" + space + value(random, names, depth - 1))
        .collect(joining(space + "," + space, "{" + space, space + "}"));
  }

  private static String value(Random random, int names, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 1 -> object(random, names, depth);
      case 2 ->
          Stream.generate(() -> value(random, names, depth - 1))
              .limit(random.nextInt(3))
              .collect(joining(", ", "[", "]"));
      default -> SCALARS[random.nextInt(SCALARS.length)];
    };
  }
}
