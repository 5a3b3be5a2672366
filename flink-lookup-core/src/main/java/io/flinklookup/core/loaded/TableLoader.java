package io.flinklookup.core.loaded;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.schema.Typing;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.table.VersionHeader;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a table's files into a {@link LoadedTable}: whole, or not at all. */
public final class TableLoader {
  private final Storage storage;
  private final TableDefinition table;
  private final Validity validity;
  private final Schema schema;
  private final List<FieldPath> columns;
  private final List<FieldPath> named = new ArrayList<>();
  private final ReadOptions reading;
  private final ColumnCensus census;
  private final SourceLines sources = new SourceLines();
  private final IndexBuilder index;
  private final ByteBuilder encoded = new ByteBuilder();
  private long keyless;

  private TableLoader(
      Storage storage, TableDefinition table, List<FieldPath> columns, long budget) {
    this.storage = storage;
    this.table = table;
    this.validity = table.validity();
    this.schema = table.schema().withFormatOf(validity.effective()).withFormatOf(validity.until());
    this.columns = columns;
    Stream.of(table.key(), validity.fields(), columns).forEach(named::addAll);
    this.reading = table.reading().naming(schema.cellsOf(named));
    this.census = new ColumnCensus(named, schema);
    this.index = new IndexBuilder(table, budget, sources);
  }

  /**
   * Loads the table from these files, in their order.
   *
   * @param columns the only ones whose values are kept
   * @param budget the most bytes of heap that loading may take
   * @throws InputException on the first bad line, or once the budget is spent
   */
  public static LoadedTable load(
      Storage storage,
      TableDefinition table,
      List<DataFile> files,
      List<FieldPath> columns,
      long budget) {
    var loader = new TableLoader(storage, table, columns, budget);
    var block = new Block();
    files.forEach(file -> loader.read(file, block));
    return loader.finish();
  }

  private void read(DataFile file, Block block) {
    long effective;
    try {
      effective = validity.effectiveOf(file);
    } catch (BadValueException e) {
      throw new InputException(file.name(), e.reason());
    }
    var typing = new Typing(schema, reading.formatOf(file) == Format.CSV);
    long rowsBefore = index.rows();
    sources.startFile(file);
    try (var reader = new BlockReader(storage, FilePart.whole(file), reading)) {
      census.see(reader.header());
      while (reader.read(block)) {
        addRows(block, typing, effective);
        index.requireRoom(file);
      }
    }
    if (validity.history() == History.SNAPSHOTS && index.rows() == rowsBefore) {
      throw new InputException(
          file.name(),
          "holds no rows, and as a snapshot it would empty the table; mend or remove it");
    }
  }

  private void addRows(Block block, Typing typing, long fileEffective) {
    Unreadable bad = block.unreadable().isEmpty() ? null : block.unreadable().get(0);
    for (int i = 0; i < block.size(); i++) {
      Position position = block.position(i);
      if (bad != null && bad.position().offset() < position.offset()) {
        break;
      }
      try {
        addRow(block.tape(), block.object(i), typing, fileEffective, position.line());
      } catch (BadValueException e) {
        if (index.rows() == 0) {
          // A key or time that the very first row lacks is more likely misspelled than missing.
          census.require(essentialColumns(), position.inWholeFile());
        }
        throw new InputException(position.inWholeFile(), e.reason());
      }
    }
    if (bad != null) {
      throw new InputException(bad.position().inWholeFile(), bad.cause());
    }
  }

  private void addRow(JsonTape tape, int row, Typing typing, long fileEffective, long line) {
    typing.applyNulls(tape, row);
    census.see(tape, row);
    long effective = validity.effectiveOf(tape, row, fileEffective);
    boolean deleted = validity.isDeletion(tape, row);
    long until = deleted ? Times.FOREVER : validity.untilOf(tape, row, effective);
    if (deleted) {
      // A row that only ends its key owes no values.
      table
          .key()
          .forEach(
              part -> schema.column(part).ifPresent(column -> typing.applyType(column, tape, row)));
    } else if (!schema.columns().isEmpty()) {
      typing.applyTypes(tape, row);
      census.see(tape, row);
    }
    Key key = Key.read(table.key(), tape, row);
    if (key == null) {
      passOverKeyless(tape, row);
      return;
    }
    encoded.clear();
    VersionHeader.write(sources.number(line), deleted, until, Times.NONE, encoded);
    for (FieldPath column : columns) {
      Row.writeValue(deleted ? JsonValue.NULL : column.read(tape, row), encoded);
    }
    index.add(key, effective, encoded.slice());
  }

  private void passOverKeyless(JsonTape tape, int row) {
    for (FieldPath part : table.key()) {
      if (part.read(tape, row).isNull() && schema.column(part).isEmpty()) {
        throw new BadValueException(
                "the row has no key; to pass over such rows, declare the column as `string?` in `columns`")
            .in(part);
      }
    }
    keyless++;
  }

  private List<FieldPath> essentialColumns() {
    TimeField effective = validity.effective();
    return Stream.concat(table.key().stream(), Stream.ofNullable(effective).map(TimeField::field))
        .toList();
  }

  private LoadedTable finish() {
    census.require(named, table.files().pattern());
    List<String> warnings = new ArrayList<>();
    if (keyless > 0) {
      warnings.add("passed over " + Wording.count(keyless, "row") + " with no key");
    }
    if (index.rows() == 0) {
      warnings.add("it has no rows, so every lookup will miss");
    }
    return index.build(columns.stream().map(census::asFound).toList(), warnings);
  }
}
