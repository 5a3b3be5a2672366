package io.flinklookup.core.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Writes YAML that a {@link Setting} reads back as it was. */
public final class YamlText {
  private YamlText() {}

  /** A value that keeps its quotes, since {@code 1.0} is a number and {@code "1.0"} is text. */
  public record Scalar(String text, boolean plain) {
    @Override
    public String toString() {
      return text;
    }
  }

  /** Writes maps, lists, JSON and {@link Scalar}s. Anything else is written as its text. */
  public static String of(Object tree) {
    DumpSettings settings =
        DumpSettings.builder().setSchema(new FailsafeSchema()).setSplitLines(false).build();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(node(tree)).iterator());
  }

  private static Node node(Object value) {
    if (value instanceof JsonNode json) {
      Map<String, JsonNode> fields = new LinkedHashMap<>();
      json.forEachEntry(fields::put);
      return node(
          json.isObject() ? fields : json.isArray() ? json.valueStream().toList() : json.asText());
    }
    if (value instanceof Map<?, ?> map) {
      return new MappingNode(
          Tag.MAP,
          map.entrySet().stream()
              .map(
                  entry ->
                      new NodeTuple(
                          scalar(entry.getKey().toString(), true), node(entry.getValue())))
              .toList(),
          FlowStyle.BLOCK);
    }
    if (value instanceof List<?> list) {
      return new SequenceNode(
          Tag.SEQ,
          list.stream().map(YamlText::node).toList(),
          list.stream().anyMatch(Map.class::isInstance) ? FlowStyle.BLOCK : FlowStyle.FLOW);
    }
    Scalar scalar =
        value instanceof Scalar given ? given : new Scalar(value.toString(), !value.equals(""));
    // Or else the text would pass for a variable when it is read again.
    return scalar(scalar.text().replaceAll("\\$\\{\\w+}", "\\$$0"), scalar.plain());
  }

  private static Node scalar(String text, boolean plain) {
    return plain && text.isEmpty()
        ? new ScalarNode(Tag.NULL, "", ScalarStyle.PLAIN)
        : new ScalarNode(Tag.STR, text, plain ? ScalarStyle.PLAIN : ScalarStyle.SINGLE_QUOTED);
  }
}
