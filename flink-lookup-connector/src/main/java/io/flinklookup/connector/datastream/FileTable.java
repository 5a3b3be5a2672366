package io.flinklookup.connector.datastream;

import io.flinklookup.connector.jdbc.Database;
import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.FileContent;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.program.Unfolding;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.read.StroomMap;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.TimeFormat;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.util.Preconditions;
import org.jspecify.annotations.Nullable;

/**
 * A table in files or in a database, under the same rules as in a job file. It is read when the
 * lookup is made, so that a bad line fails there, and again by each TaskManager, which holds one
 * copy. A job that has a folder for checkpoints keeps the files there, and a restore uses those.
 */
public final class FileTable extends WholeTables {
  /** A column that holds a time. */
  public static final class Time {
    private final TimeField field;

    private Time(TimeField field) {
      this.field = field;
    }

    /** ISO 8601, in UTC where it states no offset. */
    public static Time iso(String column) {
      return new Time(TimeField.iso(column));
    }

    /**
     * A time in another format or zone.
     *
     * @param format {@code epoch-millis} and the like, a Java pattern, or null for ISO 8601
     */
    public static Time of(String column, @Nullable String format, ZoneId zone) {
      return new Time(new TimeField(FieldPath.of(column), TimeFormat.named(format, zone)));
    }
  }

  private final Contents files;
  private final TableDefinition table;
  private final List<FieldPath> columns;
  private final boolean reload;

  private FileTable(
      Contents files, TableDefinition table, List<FieldPath> columns, boolean reload) {
    this.files = files;
    this.table = table;
    this.columns = columns;
    this.reload = reload;
  }

  /** Where the rows are. */
  private interface Contents {
    TableContent of(TableDefinition table, List<FieldPath> columns);
  }

  static FileTable of(String path) {
    var storage = new FlinkStorage();
    var set = FileSet.here(path);
    return of(
        path, (table, columns) -> new FileContent(storage, table, set.list(storage), columns));
  }

  static FileTable of(Database database) {
    return of(
        database.name(),
        (table, columns) -> new DatabaseContent(database, database.fit(table), columns));
  }

  private static FileTable of(String path, Contents files) {
    return new FileTable(
        files,
        new TableDefinition(
            path,
            path,
            ReadOptions.DEFAULT,
            null,
            Schema.NONE,
            List.of(),
            Matching.PLAIN,
            Validity.STATIC,
            null),
        List.of(),
        false);
  }

  /**
   * The columns of the key. Without any, the table is a single timeline, whose key is an empty
   * list.
   */
  public FileTable key(String... names) {
    return with(table.keyedBy(paths(names)));
  }

  /** What its keys are. A range has two columns in {@link #key}. Default: exact. */
  public FileTable match(Match match) {
    return with(table.matching().with(match));
  }

  /** Has keys match in any letter case, whatever the locale. */
  public FileTable ignoreCase() {
    return with(table.matching().ignoringCase());
  }

  /** Has keys match whatever spaces stand around them. */
  public FileTable trim() {
    return with(table.matching().trimming());
  }

  /** Keeps the number 7 apart from the text {@code "7"}. */
  public FileTable strictTypes() {
    return with(table.matching().withStrictTypes());
  }

  /**
   * Reads one map of Stroom's reference-data:2 files. The table is called after it, and takes the
   * column {@code value}.
   */
  public FileTable stroomMap(String map, StroomMap.Fragments fragments) {
    return new FileTable(
        files,
        table
            .called(map, table.source())
            .with(table.reading().ofMap(new StroomMap(map, fragments)))
            .keyedBy(paths(StroomMap.KEY))
            .with(table.matching().ofKeysAndRanges()),
        paths(StroomMap.VALUE),
        reload);
  }

  /** The columns that rows offer. Required: only these are kept in memory. */
  public FileTable take(String... names) {
    return new FileTable(files, table, paths(names), reload);
  }

  /** Has a restored job take the files as they now are, in place of those that it had. */
  public FileTable reloadOnRestore() {
    return new FileTable(files, table, columns, true);
  }

  /** A row holds from this time, inclusive, until the key's next row. */
  public FileTable changes(Time effective) {
    return with(Validity.of(History.CHANGES, effective.field));
  }

  /** The rows of one time replace the whole table. */
  public FileTable snapshots(Time effective) {
    return with(Validity.of(History.SNAPSHOTS, effective.field));
  }

  /** Each file is a snapshot, dated by its name. */
  public FileTable snapshots() {
    return with(Validity.of(History.SNAPSHOTS, null));
  }

  /** Gives {@link #changes} an end; null is open. An inclusive date holds through its whole day. */
  public FileTable until(Time end, boolean inclusive) {
    Validity now = changesOnly("until");
    return with(new Validity(now.history(), now.effective(), end.field, inclusive, now.deleted()));
  }

  /** Marks the {@link #changes} that end their key. */
  public FileTable deletedWhen(String column, String equals) {
    Validity now = changesOnly("deletedWhen");
    return with(
        new Validity(
            now.history(),
            now.effective(),
            now.until(),
            now.untilInclusive(),
            new Validity.Deletion(FieldPath.of(column), equals)));
  }

  /**
   * Declares a column's type, such as {@code double} or {@code string?}, which every row must fit.
   */
  public FileTable column(String name, String type) {
    List<Column> declared =
        Stream.concat(table.schema().columns().stream(), Stream.of(Column.of(name, type))).toList();
    return with(table.with(new Schema(declared, false, table.schema().nulls())));
  }

  /** Texts that stand for null. */
  public FileTable nulls(String... texts) {
    return with(table.with(new Schema(table.schema().columns(), false, List.of(texts))));
  }

  /**
   * Which of several rows with one key and time counts. Default: the last, with a warning if they
   * differ.
   */
  public FileTable duplicates(Duplicates rule) {
    return with(table.with(rule));
  }

  /** Turns each line into zero or more rows, in order, with a jq program. */
  public FileTable unfold(String program) {
    return with(table.unfolding(Unfolding.check(program)));
  }

  /** For files whose names do not tell their format, or that are not UTF-8. */
  public FileTable format(Format format, Charset encoding) {
    var reading = new ReadOptions(format, encoding.name(), null, List.of());
    StroomMap map = table.reading().map();
    return with(table.with(map == null ? reading : reading.ofMap(map)));
  }

  @Override
  List<List<Part>> chains() {
    table.matching().requireColumns(table.key().size());
    return List.of(List.of(new Part(() -> files.of(table, columns), reload)));
  }

  private FileTable with(Matching matching) {
    return with(table.with(matching));
  }

  private Validity changesOnly(String setting) {
    Preconditions.checkState(
        table.validity().history() == History.CHANGES, "%s must follow changes(...)", setting);
    return table.validity();
  }

  private FileTable with(Validity validity) {
    return with(table.with(validity));
  }

  private FileTable with(TableDefinition other) {
    return new FileTable(files, other, columns, reload);
  }

  private static List<FieldPath> paths(String... names) {
    return Arrays.stream(names).map(FieldPath::of).toList();
  }
}
