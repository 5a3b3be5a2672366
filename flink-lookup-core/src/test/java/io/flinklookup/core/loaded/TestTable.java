package io.flinklookup.core.loaded;

import io.flinklookup.core.file.MemoryStorage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.TimeFormat;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/** Defines and loads a table with the key {@code k}, the value {@code v}, and times in seconds. */
public final class TestTable {
  public static final long SECOND = 1_000_000_000L;

  private final MemoryStorage storage = new MemoryStorage();
  private final Validity validity;
  private List<FieldPath> key = List.of(FieldPath.of("k"));
  private Schema schema = Schema.NONE;
  private Duplicates duplicates;
  private Matching matching = Matching.PLAIN;
  private long budget = Long.MAX_VALUE;

  public TestTable(Validity validity) {
    this.validity = validity;
  }

  /** Rows take effect at {@code t}. */
  public static TestTable of(History history) {
    return new TestTable(Validity.of(history, history == History.STATIC ? null : seconds("t")));
  }

  /** Rows also end at {@code until}, and {@code op} is D for a deletion. */
  public static TestTable withEnds() {
    return new TestTable(
        new Validity(
            History.CHANGES,
            seconds("t"),
            seconds("until"),
            null,
            new Validity.Deletion(FieldPath.of("op"), "D")));
  }

  public TestTable file(String name, String text) {
    storage.put(name, text);
    return this;
  }

  public TestTable key(String... columns) {
    key = Arrays.stream(columns).map(FieldPath::of).toList();
    return this;
  }

  public TestTable matching(Matching how) {
    matching = how;
    return this;
  }

  public TestTable schema(Schema declared) {
    schema = declared;
    return this;
  }

  public TestTable duplicates(Duplicates rule) {
    duplicates = rule;
    return this;
  }

  public TestTable budget(long bytes) {
    budget = bytes;
    return this;
  }

  public LoadedTable load() {
    var definition =
        new TableDefinition(
            "t", "files", ReadOptions.DEFAULT, null, schema, key, matching, validity, duplicates);
    return TableLoader.load(
        storage, definition, storage.files(), List.of(FieldPath.of("v")), budget);
  }

  /** The value of a hit, or else the outcome. */
  public static String answer(Table<Row> table, String key, long time) {
    Resolution<Row> found = Resolver.resolve(table, Key.of(key), time, LookupOptions.DEFAULT);
    return found.row() == null ? found.outcome().label() : found.row().value(0).text().toString();
  }

  private static TimeField seconds(String field) {
    return new TimeField(FieldPath.of(field), TimeFormat.named("epoch-seconds", ZoneOffset.UTC));
  }
}
