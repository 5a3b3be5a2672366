package io.flinklookup.core.resolver;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.row.RowView;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a lookup asks: a list of chains, of which the first to hit wins. In a chain, each
 * table's value is the next one's key.
 */
public record Route(List<List<Stop>> chains) implements Serializable {
  /**
   * One table on a route.
   *
   * @param rows null where rows are a user's own objects
   * @param columns for each column that is taken, its index among those that the table keeps.
   *     Before a chain's end, that is its value.
   */
  public record Stop(String table, @Nullable RowView<?> rows, List<Integer> columns)
      implements Serializable {
    /** Pass a row of this table. */
    public JsonValue value(Object row, int taken) {
      return view().value(row, columns.get(taken));
    }

    public String source(Object row) {
      return view().source(row);
    }

    @SuppressWarnings("unchecked") // A stop gets only the rows of its own table.
    private RowView<Object> view() {
      return (RowView<Object>) requireNonNull(rows);
    }
  }

  public static Route to(Stop only) {
    return new Route(List.of(List.of(only)));
  }

  /** The names in a list such as {@code context, a/b}. */
  public static List<List<String>> names(Stream<String> chains) {
    return chains
        .map(chain -> Stream.of(chain.split("/", -1)).map(String::strip).toList())
        .toList();
  }

  /** How messages call the tables. */
  public static String label(List<List<String>> names) {
    return names.stream().map(chain -> String.join("/", chain)).collect(joining(", "));
  }

  public Stop first() {
    return chains.get(0).get(0);
  }

  public boolean isOneTable() {
    return chains.size() == 1 && chains.get(0).size() == 1;
  }

  /** The table that gave the answer. */
  public Stop stopOf(Resolution<?> answer) {
    List<Resolution.Attempt> trail = answer.trail();
    return trail == null ? first() : trail.get(trail.size() - 1).stop();
  }
}
