package io.flinklookup.core.jq;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.program.Trees;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.History;
import io.flinklookup.core.time.TimeFormat;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.jspecify.annotations.Nullable;

/** jq's way into loaded tables. A miss is null. */
public final class LookupFunctions {
  static final String AT_EVENT = "lookup/2";
  static final String AT_TIME = "lookup/3";
  static final String NEWEST_FIELD = "lookup_hash_map/3";

  /**
   * A table that programs may name.
   *
   * @param columns those that it keeps
   */
  public record Named(LoadedTable table, int keyParts, List<FieldPath> columns) {}

  private interface Body {
    JsonNode apply(List<JsonNode> arguments);
  }

  private final Map<String, Named> tables;
  private final Tally tally;
  private LongSupplier eventTime = () -> Times.NONE;

  public LookupFunctions(Map<String, Named> tables, Tally tally) {
    this.tables = tables;
    this.tally = tally;
  }

  /** It is read only if a lookup needs it. */
  void eventTime(LongSupplier time) {
    eventTime = time;
  }

  void addTo(Scope scope) {
    add(scope, AT_EVENT, arguments -> wholeRow(arguments, eventTime));
    add(scope, AT_TIME, arguments -> wholeRow(arguments, () -> timeOf(arguments.get(2))));
    add(scope, NEWEST_FIELD, this::newestField);
  }

  private JsonNode wholeRow(List<JsonNode> arguments, LongSupplier time) {
    Named table = table(arguments.get(0));
    Row row =
        find(
            table,
            arguments.get(1),
            table.table().history() == History.STATIC ? Times.NONE : time.getAsLong(),
            LookupOptions.DEFAULT);
    return Trees.of(
        row == null ? JsonValue.NULL : row.value(table.columns().indexOf(RowDecoder.WHOLE_ROW)));
  }

  private JsonNode newestField(List<JsonNode> arguments) {
    Named table = table(arguments.get(0));
    Row row = find(table, arguments.get(1), Times.NONE, LookupOptions.NEWEST);
    if (row == null) {
      return Trees.of(JsonValue.NULL);
    }
    String name = arguments.get(2).asText();
    for (int column = 0; column < table.columns().size(); column++) {
      if (table.columns().get(column).toString().equals(name)) {
        return Trees.of(row.value(column));
      }
    }
    var tape = new JsonTape();
    return Trees.of(
        FieldPath.of(name)
            .read(tape, tape.add(row.value(table.columns().indexOf(RowDecoder.WHOLE_ROW)))));
  }

  private Named table(JsonNode name) {
    Named table = tables.get(name.asText());
    if (table == null) {
      throw new BadValueException(
          "unknown table "
              + Wording.quote(name.asText())
              + Wording.suggest(name.asText(), tables.keySet()));
    }
    return table;
  }

  private @Nullable Row find(Named table, JsonNode written, long time, LookupOptions options) {
    List<JsonValue> parts =
        table.keyParts() == 0
            ? List.of()
            : (written.isArray() ? written.valueStream() : Stream.of(written))
                .map(Trees::printData)
                .toList();
    if (!written.isNull()
        && (parts.size() != table.keyParts() || parts.stream().anyMatch(JsonValue::isContainer))) {
      tally.add(Outcome.BAD_KEY, 1);
      return null;
    }
    Key key = Key.ofJson(parts);
    Resolution<Row> answer = Resolver.resolve(table.table(), key, time, options);
    tally.add(answer.outcome(), 1);
    if (answer.outcome().isMiss() && key != null) {
      tally.addExample(answer.outcome(), key);
    }
    return answer.row();
  }

  private static long timeOf(JsonNode time) {
    if (time.isNumber()) {
      throw new BadValueException(
          "the time of a lookup is ISO 8601 text; `todateiso8601` makes that of seconds since 1970");
    }
    long found =
        time.isNull() ? Times.NONE : Times.of(TimeFormat.ISO_UTC.parse(Slice.of(time.asText())));
    return found == Times.NONE ? found : Times.nearestInstant(found);
  }

  private static void add(Scope scope, String signature, Body body) {
    scope.addFunction(
        signature,
        (caller, arguments, in, path, out, dialect) ->
            combine(
                caller,
                arguments,
                in,
                new ArrayList<>(),
                values -> out.emit(body.apply(values), null)));
  }

  private interface Combination {
    void accept(List<JsonNode> values) throws JsonQueryException;
  }

  /** An argument may give several values, and the function is called with each. */
  private static void combine(
      Scope scope, List<Expression> arguments, JsonNode in, List<JsonNode> values, Combination out)
      throws JsonQueryException {
    if (values.size() == arguments.size()) {
      out.accept(values);
      return;
    }
    arguments
        .get(values.size())
        .apply(
            scope,
            in,
            value -> {
              List<JsonNode> more = new ArrayList<>(values);
              more.add(value);
              combine(scope, arguments, in, more, out);
            });
  }
}
