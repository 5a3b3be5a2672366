package io.flinklookup.connector.jdbc;

import io.flinklookup.core.file.Sha256;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.table.TableDefinition;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A table or a query in a database, and how it is read. It is immutable: each setting returns a new
 * one. By default it is loaded whole as the job starts.
 *
 * @param login how to connect
 * @param table a name, with dots before it for its schema; null if there is a query
 */
public record Database(
    Login login,
    @Nullable String table,
    @Nullable String query,
    Caching caching,
    Duration maxWait,
    boolean stale)
    implements Serializable {
  public static final Duration DEFAULT_MAX_WAIT = Duration.ofMinutes(1);

  /** Pass a JDBC URL, and a table's name. */
  public static Database table(String url, String name) {
    return new Database(
        new Login(url, null, null, null),
        name,
        null,
        new Caching.OnStart(null),
        DEFAULT_MAX_WAIT,
        false);
  }

  /** Pass a JDBC URL, and a SELECT that can stand in a FROM clause. */
  public static Database query(String url, String select) {
    return new Database(
        new Login(url, null, null, null),
        null,
        select,
        new Caching.OnStart(null),
        DEFAULT_MAX_WAIT,
        false);
  }

  public Database as(String user, String password) {
    return new Database(
        new Login(login.url(), user, password, login.driver()),
        table,
        query,
        caching,
        maxWait,
        stale);
  }

  /** Loads it once, as the job starts. This is the default. */
  public Database onStart() {
    return with(new Caching.OnStart(null));
  }

  /** Loads it anew so often, and swaps it whole. */
  public Database refresh(Duration interval) {
    return with(new Caching.OnStart(interval));
  }

  /**
   * Asks for keys as events need them, and keeps so many rows in each TaskManager: for {@code ttl},
   * or a key that has none for {@code missTtl}.
   */
  public Database onDemand(long maxRows, Duration ttl, Duration missTtl) {
    return with(new Caching.OnDemand(maxRows, ttl, missTtl));
  }

  /** Asks for every event's key, many in one query. */
  public Database uncached() {
    return with(Caching.OnDemand.NONE);
  }

  /**
   * How long an outage is sat out. Then an event gets {@code source-error}; or with {@code
   * orStale}, what the cache still holds, marked as stale. Default: a minute.
   */
  public Database maxWait(Duration wait, boolean orStale) {
    return new Database(login, table, query, caching, wait, orStale);
  }

  /** Whether it is read once, and is then like a table from files. */
  public boolean isLoadedOnce() {
    return caching instanceof Caching.OnStart start && start.refresh() == null;
  }

  /** A name that tells it from other tables and queries. It holds no secret. */
  public String name() {
    return query == null ? label() : "query " + Sha256.of(query).substring(0, 8) + " at " + login;
  }

  /** What messages and explanations call it. It holds no secret. */
  public String label() {
    return (table == null ? "a query" : table) + " at " + login;
  }

  /**
   * The definition as it applies to this database's rows.
   *
   * @throws BadValueException if it cannot
   */
  public TableDefinition fit(TableDefinition table) {
    Matching matching = table.matching();
    if (caching instanceof Caching.OnDemand
        && (!matching.isExact() || matching.ignoreCase() || matching.trim())) {
      throw new BadValueException(
          "a database is asked for exact keys, so `match`, `ignore-case` and `trim` need `cache: on-start`");
    }
    if (table.unfold() != null) {
      throw new BadValueException("`unfold` is for files; shape a database's rows in a `query`");
    }
    if (stale && !(caching instanceof Caching.OnDemand cache && cache.maxRows() > 0)) {
      throw new BadValueException(
          "`on-timeout: stale` gives what the cache still holds, so it needs `cache: on-demand`");
    }
    if (caching instanceof Caching.OnStart start
        && start.refresh() != null
        && start.refresh().toMillis() < 10) {
      throw new BadValueException("`refresh` is the time between loads, at least 10ms");
    }
    if (table.validity().isDatedBySource()) {
      throw new BadValueException(
          "snapshots in a database need `effective`: the column that dates them");
    }
    return table.called(table.name(), label()).with(ReadOptions.DESCRIBED);
  }

  private Database with(Caching other) {
    return new Database(login, table, query, other, maxWait, stale);
  }
}
