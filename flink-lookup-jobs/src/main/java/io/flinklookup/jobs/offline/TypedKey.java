package io.flinklookup.jobs.offline;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.yaml.DefinitionException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The key that a person typed. */
public final class TypedKey {
  private TypedKey() {}

  /**
   * Reads one value for each part. One whose column has a type is read as that type, if it can be.
   *
   * @param each whether a part that is a JSON array stands for its elements
   * @throws DefinitionException if the table cannot have such a key
   */
  public static @Nullable Key of(TableDefinition table, List<String> parts, boolean each) {
    if (parts.size() != table.keyParts()) {
      throw new DefinitionException(
          table.key().isEmpty()
              ? "table `" + table.name() + "` is a single timeline, and takes no key"
              : "the key of table `%s` is %s, so it takes %s, and not %d"
                  .formatted(
                      table.name(),
                      table.key(),
                      Wording.count(table.keyParts(), "value"),
                      parts.size()));
    }
    try {
      List<List<JsonValue>> choices =
          IntStream.range(0, parts.size())
              .mapToObj(
                  i ->
                      each && parts.get(i).startsWith("[")
                          ? JsonScanner.parse(Slice.of(parts.get(i))).elements()
                          : List.of(typed(table, i, parts.get(i))))
              .toList();
      return each ? Key.ofEach(choices, Key::ofJson) : Key.ofJson(Key.combination(choices, 0));
    } catch (BadValueException e) {
      throw new DefinitionException("the key cannot be read: " + e.reason());
    }
  }

  /** Where types count and none is declared, JSON's spelling tells the number 7 from the text. */
  private static JsonValue typed(TableDefinition table, int part, String text) {
    JsonValue typed = JsonValue.string(text);
    try {
      return table
          .schema()
          .column(table.key().get(part))
          .filter(unused -> table.matching().isExact())
          .map(declared -> declared.convert(typed, true))
          .or(
              () ->
                  table.matching().strictTypes()
                      ? Optional.of(JsonScanner.parse(Slice.of(text)))
                      : Optional.empty())
          .filter(value -> !value.isNull() && !value.isContainer())
          .orElse(typed);
    } catch (BadValueException onlyText) {
      return typed;
    }
  }
}
