package io.flinklookup.core.row;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.program.Unfolding;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.MessageDecoder;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.read.StroomMap;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.schema.Typing;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a table's definition to its records. It serves one reading of one table. */
public final class RowDecoder {
  /** Among the kept columns, it stands for all of the row, as one object. */
  public static final FieldPath WHOLE_ROW = FieldPath.literal("");

  private static final List<FieldPath> RANGE =
      List.of(FieldPath.of(StroomMap.FROM), FieldPath.of(StroomMap.TO));
  private static final Slice NO_FIELDS = Slice.of("{}");

  /** Takes rows in source order. */
  public interface Sink {
    /** The version's row is its {@link RowValues}, good until this returns. */
    void accept(Key key, Version<Slice> version, Position position);

    /** Called every so many rows of a file. */
    default void pause(DataFile file) {}

    /** Asked as often; false ends the reading of the file. */
    default boolean wantsMore() {
      return true;
    }
  }

  private final TableDefinition table;
  private final Validity validity;
  private final Schema schema;
  private final List<FieldPath> columns;
  private final List<FieldPath> named = new ArrayList<>();
  private final ColumnCensus census;
  private final Block block = new Block();
  private final MessageDecoder messages;
  private final @Nullable Unfolding unfolding;
  private final @Nullable FieldPacker packer;
  private final Typing ofMessages;
  private final ByteBuilder values = new ByteBuilder();
  private final Set<String> maps = new TreeSet<>();
  private long rows;
  private long keyless;
  private long replaced;

  /** Rows keep the values of these columns alone. */
  public RowDecoder(TableDefinition table, List<FieldPath> columns) {
    this(table, columns, null);
  }

  /** Each row keeps one value: all its fields, packed. */
  public RowDecoder(TableDefinition table, FieldPacker packer) {
    this(table, List.of(WHOLE_ROW), packer);
  }

  private RowDecoder(TableDefinition table, List<FieldPath> columns, @Nullable FieldPacker packer) {
    this.packer = packer;
    this.unfolding = table.unfold() == null ? null : new Unfolding(table.unfold());
    this.messages = new MessageDecoder(block, unfolding == null);
    this.table = table;
    this.validity = table.validity();
    this.schema = table.schema().withFormatOf(validity.effective()).withFormatOf(validity.until());
    this.columns = columns;
    Stream.of(table.key(), validity.fields(), columns).forEach(named::addAll);
    named.remove(WHOLE_ROW);
    this.census = new ColumnCensus(named, schema);
    this.ofMessages = new Typing(schema, false);
  }

  /**
   * Reads a whole file.
   *
   * @param effective when its rows take effect, unless each says so itself
   * @throws InputException on the first bad line
   */
  public void read(Storage storage, DataFile file, long effective, Sink sink) {
    ReadOptions reading =
        unfolding == null
            ? table.reading().naming(schema.cellsOf(named))
            : table.reading().ofAnyForm();
    var typing = new Typing(schema, reading.formatOf(file) == Format.CSV);
    long rowsBefore = rows;
    try (var reader = new BlockReader(storage, FilePart.whole(file), reading)) {
      List<String> header = unfolding == null ? reader.header() : List.of();
      census.see(header);
      if (packer != null) {
        packer.startFile(header);
      }
      while (sink.wantsMore() && reader.read(block)) {
        decodeBlock(typing, effective, sink);
        sink.pause(file);
      }
      maps.addAll(reader.maps());
    }
    if (validity.history() == History.SNAPSHOTS && rows == rowsBefore && !reading.described()) {
      requireMap(file.name());
      throw new InputException(
          file.name(),
          "holds no rows, and as a snapshot it would empty the table; mend or remove it");
    }
  }

  /**
   * Reads a record of a topic. Its key stands in for key columns that its value lacks.
   *
   * @param value null for a tombstone, which ends its key at the position's stamp
   * @throws BadValueException if it gives no row
   */
  public void read(@Nullable Slice key, @Nullable Slice value, Position position, Sink sink) {
    block.clear();
    messages.add(value == null ? NO_FIELDS : value, position);
    messages.finish();
    if (block.size() == 0) {
      throw new BadValueException(block.unreadable().get(0).cause());
    }
    long stamp = Times.ofMillis(position.stamp());
    if (value == null) {
      completeKey(key, block.object(0));
      emit(block.object(0), position, ofMessages, stamp, true, sink);
    } else {
      decodeRecord(0, key, ofMessages, stamp, sink);
    }
  }

  /** The rows that gave way to another of their own line. They are among {@link #rows}. */
  public long replaced() {
    return replaced;
  }

  public long rows() {
    return rows;
  }

  public long keyless() {
    return keyless;
  }

  /**
   * Throws {@link io.flinklookup.core.problem.UnknownColumnsException} if a column that the job
   * names was in no record so far.
   */
  public void requireColumns() {
    requireMap(table.source());
    if (!table.reading().described()) {
      census.require(named, table.source());
    }
  }

  /** Whether each row keeps all its fields, packed. */
  public boolean packs() {
    return packer != null;
  }

  private void requireMap(String place) {
    StroomMap map = table.reading().map();
    if (map != null && !maps.contains(map.name())) {
      throw new InputException(
          place, "has no map " + Wording.quote(map.name()) + Wording.suggest(map.name(), maps));
    }
  }

  /** The kept columns. One whose own name holds dots is a literal path. */
  public List<FieldPath> columnsAsFound() {
    return columns.stream().map(census::asFound).toList();
  }

  private void completeKey(@Nullable Slice recordKey, int row) {
    JsonTape tape = block.tape();
    for (FieldPath part : table.key()) {
      if (recordKey != null && part.read(tape, row).isNull()) {
        JsonValue key = messages.key(recordKey);
        if (!key.isString()) {
          part.write(tape, row, part.read(tape, tape.add(key)));
        } else if (table.key().size() == 1) {
          part.write(tape, row, key);
        }
      }
    }
  }

  private void decodeBlock(Typing typing, long fileEffective, Sink sink) {
    Unreadable bad = block.unreadable().isEmpty() ? null : block.unreadable().get(0);
    for (int i = 0; i < block.size(); i++) {
      Position position = block.position(i);
      if (bad != null && bad.position().offset() < position.offset()) {
        break;
      }
      try {
        decodeRecord(i, null, typing, fileEffective, sink);
      } catch (BadValueException e) {
        if (rows == 0 && census.hasSeenAny()) {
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

  private void decodeRecord(
      int index, @Nullable Slice key, Typing typing, long effective, Sink sink) {
    Position position = block.position(index);
    if (unfolding == null) {
      decodeRow(block.object(index), key, position, typing, effective, sink);
      return;
    }
    var line = new LineRows(table.duplicates());
    for (JsonValue row : unfolding.rows(block.tape(), block.object(index))) {
      decodeRow(block.tape().add(row), key, position, typing, effective, line);
    }
    replaced += line.sendTo(sink, position);
  }

  private void decodeRow(
      int row,
      @Nullable Slice key,
      Position position,
      Typing typing,
      long sourceEffective,
      Sink sink) {
    JsonTape tape = block.tape();
    if (key != null) {
      completeKey(key, row);
    }
    typing.applyNulls(tape, row);
    census.see(tape, row);
    emit(
        row,
        position,
        typing,
        validity.effectiveOf(tape, row, sourceEffective),
        validity.isDeletion(tape, row),
        sink);
  }

  private void emit(
      int row, Position position, Typing typing, long effective, boolean deleted, Sink sink) {
    JsonTape tape = block.tape();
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
    if (key == null && table.matching().alsoExact()) {
      key = Key.read(RANGE, tape, row);
    }
    if (key == null) {
      passOverKeyless(tape, row);
      return;
    }
    Key stored = table.matching().stored(key);
    values.clear();
    if (packer != null) {
      values.writeSized(packer.pack(tape, row, deleted));
    } else {
      for (FieldPath column : columns) {
        RowValues.write(
            deleted
                ? JsonValue.NULL
                : column.equals(WHOLE_ROW) ? tape.value(row) : column.read(tape, row),
            values);
      }
    }
    rows++;
    sink.accept(
        stored, new Version<>(effective, until, deleted, Times.NONE, values.slice()), position);
  }

  private void passOverKeyless(JsonTape tape, int row) {
    for (FieldPath part : table.key()) {
      if (part.read(tape, row).isNull() && schema.column(part).isEmpty()) {
        throw new BadValueException(
                table.matching().match() == Match.RANGE
                    ? "the range lacks a bound; write an open end as Infinity or -Infinity"
                    : "the row has no key; to pass over such rows, declare the column as `string?` in `columns`")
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
}
