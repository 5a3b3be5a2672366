package io.flinklookup.connector.sql.table;

import static java.util.stream.Collectors.toSet;

import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;

/** The connector's options. Those that a job file also has mean what they mean there. */
public final class TableOptions {
  /** What a scan gives. */
  public enum Scan {
    NEWEST,
    VERSIONS
  }

  /**
   * The column that takes the event's time in a lookup join, and holds the effective time in a
   * scan.
   */
  public static final String AS_OF = "as_of";

  /**
   * The column that takes the event's key in a lookup join, where the table's own are ranges,
   * networks or patterns.
   */
  public static final String LOOKUP_KEY = "lookup_key";

  public static final ConfigOption<String> CATALOG = text("catalog", "The folder of a catalog.");
  public static final ConfigOption<String> TABLE = text("table", "A table of that catalog.");
  public static final ConfigOption<String> VERSION =
      text("resource.version", "A number, or latest. Default: the bound one.");
  private static final ConfigOption<String> PATH = text("path", "A file, a folder or a glob.");
  public static final ConfigOption<Scan> SCAN =
      ConfigOptions.key("scan")
          .enumType(Scan.class)
          .noDefaultValue()
          .withDescription("Default: versions if the table has a watermark, or else newest.");
  private static final ConfigOption<Map<String, String>> COLUMNS =
      ConfigOptions.key("columns")
          .mapType()
          .noDefaultValue()
          .withDescription("The type in which a column is read, in place of that of its SQL type.");

  static final Set<ConfigOption<?>> LISTS = Set.of(list("key"), list("nulls"));

  /** When a lookup join reads the table. */
  static final Set<ConfigOption<?>> TIMING =
      Set.of(
          like("offset"),
          like("max-age"),
          like("as-of"),
          like("direction"),
          flag("inclusive"),
          flag("full-history"));

  /** What a table is. */
  static final Set<ConfigOption<?>> DEFINITION =
      Stream.of(
              Stream.of(
                      "resource.name",
                      "resource.path",
                      "format",
                      "encoding",
                      "delimiter",
                      "unfold",
                      "match",
                      "map",
                      "fragments",
                      "history",
                      "duplicates",
                      "deleted.field",
                      "deleted.equals",
                      "effective",
                      "effective.format",
                      "effective.zone",
                      "until",
                      "until.format",
                      "until.zone",
                      "jdbc.url",
                      "jdbc.user",
                      "jdbc.password",
                      "jdbc.driver",
                      "jdbc.table",
                      "jdbc.query",
                      "jdbc.cache",
                      "jdbc.refresh",
                      "jdbc.max-rows",
                      "jdbc.ttl",
                      "jdbc.miss-ttl",
                      "watch",
                      "delay",
                      "max-wait",
                      "on-timeout",
                      "retention",
                      "max-shrink",
                      "placement")
                  .map(TableOptions::like),
              Stream.of("strict", "ignore-case", "trim", "strict-types", "until-inclusive")
                  .map(TableOptions::flag),
              Stream.of(VERSION, PATH, COLUMNS),
              LISTS.stream())
          .<ConfigOption<?>>flatMap(options -> options)
          .collect(toSet());

  private TableOptions() {}

  static Set<ConfigOption<?>> all() {
    return Stream.of(Set.<ConfigOption<?>>of(CATALOG, TABLE, SCAN), TIMING, DEFINITION)
        .flatMap(Set::stream)
        .collect(toSet());
  }

  private static ConfigOption<String> text(String key, String description) {
    return ConfigOptions.key(key).stringType().noDefaultValue().withDescription(description);
  }

  private static ConfigOption<String> like(String key) {
    return text(key, "As in a job file.");
  }

  private static ConfigOption<Boolean> flag(String key) {
    return ConfigOptions.key(key)
        .booleanType()
        .noDefaultValue()
        .withDescription("As in a job file.");
  }

  private static ConfigOption<List<String>> list(String key) {
    return ConfigOptions.key(key)
        .stringType()
        .asList()
        .noDefaultValue()
        .withDescription("As in a job file, with ; between the items.");
  }

  /** The names that stand for no column of the data. Elsewhere they are names like any other. */
  public static Set<String> virtualColumns(TableDefinition table, boolean versions) {
    Set<String> names = new HashSet<>();
    if (versions || table.validity().history() != History.STATIC) {
      names.add(AS_OF);
    }
    if (!table.matching().isExact()) {
      names.add(LOOKUP_KEY);
    }
    return names;
  }
}
