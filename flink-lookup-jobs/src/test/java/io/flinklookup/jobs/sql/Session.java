package io.flinklookup.jobs.sql;

import static java.util.stream.Collectors.joining;

import io.flinklookup.jobs.Jvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.ExceptionUtils;

/**
 * A SQL session on an embedded Flink. In statements, {@code /data/} stands for the test's folder.
 */
public record Session(TableEnvironment tables, Path folder) {
  public static Session open(Path folder, String mode) {
    Configuration config = Jvm.onLoopback(Map.of());
    config.setString("execution.runtime-mode", mode);
    config.setString("parallelism.default", "2");
    return new Session(TableEnvironment.create(config), folder);
  }

  /** Takes a folder and scripts, and prints a line of sorted rows for each script. */
  public static void main(String[] arguments) {
    Session session = open(Path.of(arguments[0]), "streaming");
    Stream.of(arguments)
        .skip(1)
        .forEach(script -> System.out.println(session.run(script).stream().sorted().toList()));
    System.exit(0);
  }

  /** Runs the statements, and returns the rows of the last, with | between their fields. */
  public List<String> run(String script) {
    List<String> rows = new ArrayList<>();
    for (String statement :
        script.replace("/data/", folder + "/").strip().split(";\\s*(\n|$)", -1)) {
      if (!statement.isBlank()) {
        rows.clear();
        tables.executeSql(statement).collect().forEachRemaining(row -> rows.add(show(row)));
      }
    }
    return rows;
  }

  /** All that is said of a statement that cannot be planned. */
  public String refusal(String statement) {
    try {
      tables.explainSql(statement.replace("/data/", folder + "/"));
    } catch (RuntimeException e) {
      return ExceptionUtils.stringifyException(e);
    }
    throw new AssertionError("it was planned: " + statement);
  }

  private static String show(Row row) {
    return (row.getKind() == RowKind.INSERT ? "" : row.getKind().shortString() + " ")
        + IntStream.range(0, row.getArity())
            .mapToObj(row::getField)
            .map(
                field ->
                    field instanceof Object[] array
                        ? Arrays.deepToString(array)
                        : String.valueOf(field))
            .collect(joining(" | "));
  }
}
