package io.flinklookup.connector.jdbc;

import io.flinklookup.core.definition.TableSection;
import io.flinklookup.core.definition.TableSettings;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a table's {@code jdbc}, and the settings that go with it. */
public final class JdbcSection {
  private enum Cache {
    ON_START,
    ON_DEMAND,
    NONE
  }

  /** A table in a database. */
  public record Found(Database database, TableSettings settings) {}

  private JdbcSection() {}

  /** Pass the folder at which a driver's path starts. */
  public static Optional<Found> read(Section table, String name, String folder) {
    table.forbid(
        "has no place beside `jdbc`",
        "path",
        "kafka",
        "resource",
        "watch",
        "format",
        "encoding",
        "delimiter",
        "unfold",
        "map");
    Duration maxWait = Values.duration(table, "max-wait").orElse(Database.DEFAULT_MAX_WAIT);
    boolean stale = Values.staleOnTimeout(table);
    Setting jdbc = table.get("jdbc").orElseThrow();
    Optional<Database> database =
        jdbc.section(section -> database(section, folder, maxWait, stale));
    TableSettings settings = TableSection.read(table, name, name);

    try {
      return database.map(
          found ->
              new Found(
                  found, new TableSettings(found.fit(settings.table()), null, settings.named())));
    } catch (BadValueException e) {
      jdbc.refuseKey(e.reason());
      return Optional.empty();
    }
  }

  private static Optional<Database> database(
      Section section, String folder, Duration maxWait, boolean stale) {
    Optional<String> url =
        section
            .require("url", "such as jdbc:postgresql://host:5432/name")
            .flatMap(setting -> setting.parse(JdbcSection::url));
    String user = text(section, "user");
    String password = section.get("password").flatMap(Setting::anyText).orElse(null);
    String driver =
        section
            .get("driver")
            .flatMap(setting -> setting.parse(path -> FileSet.resolve(folder, Values.path(path))))
            .orElse(null);
    String table = text(section, "table");
    String query = text(section, "query");
    if (section.has("table") == section.has("query")) {
      section.whole().refuseKey("`jdbc` needs exactly one of `table` and `query`");
    }
    Caching caching = caching(section);
    return url.map(
        found ->
            new Database(
                new Login(found, user, password, driver), table, query, caching, maxWait, stale));
  }

  private static Caching caching(Section section) {
    Cache cache = section.choice("cache", Cache.class).orElse(Cache.ON_START);
    if (cache != Cache.ON_START) {
      section.forbid("is for `cache: on-start`", "refresh");
    }
    if (cache != Cache.ON_DEMAND) {
      section.forbid("is for `cache: on-demand`", "max-rows", "ttl", "miss-ttl");
    }
    Duration refresh = Values.duration(section, "refresh").orElse(null);

    Caching.OnDemand usual = Caching.OnDemand.DEFAULT;
    Duration ttl = Values.duration(section, "ttl").orElse(usual.ttl());
    return switch (cache) {
      case ON_START -> new Caching.OnStart(refresh);
      case NONE -> Caching.OnDemand.NONE;
      case ON_DEMAND ->
          new Caching.OnDemand(
              section
                  .get("max-rows")
                  .flatMap(setting -> setting.parse(JdbcSection::rows))
                  .orElse(usual.maxRows()),
              ttl,
              Values.duration(section, "miss-ttl")
                  .orElse(Collections.min(List.of(ttl, usual.missTtl()))));
    };
  }

  private static @Nullable String text(Section section, String key) {
    return section.get(key).flatMap(Setting::text).orElse(null);
  }

  /** The message does not quote it, since it may hold a password. */
  private static String url(String text) {
    if (!text.startsWith("jdbc:")) {
      throw new BadValueException(
          "`url` must start with jdbc:, as in jdbc:postgresql://host:5432/name");
    }
    return text;
  }

  private static long rows(String text) {
    if (!text.matches("[1-9]\\d{0,14}")) {
      throw new BadValueException(Wording.quote(text) + " is not a number of rows");
    }
    return Long.parseLong(text);
  }
}
