package io.flinklookup.core.live;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.row.RowValues;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a job's live table: the sized prefix and the number of their place, and then their
 * {@link RowValues}. Ties follow the place, as in a loaded table.
 */
public final class SourcedRows implements Ties, RowView<LiveRow> {
  private static final long serialVersionUID = 1L;

  private final @Nullable Duplicates rule;
  private final boolean versioned;
  private final SparseLog conflicts = new SparseLog();

  private record Place(String prefix, long number) implements Comparable<Place> {
    static Place of(LiveRow row) {
      var in = new ByteCursor(row.bytes().array(), row.bytes().from());
      return new Place(in.readSized().toString(), in.readVarLong());
    }

    @Override
    public int compareTo(Place other) {
      // The names of partitions differ only in their numbers.
      return Comparator.<Place>comparingInt(
              place -> place.prefix.endsWith("@") ? place.prefix.length() : 0)
          .thenComparing(place -> place.prefix.substring(0, place.prefix.length() - 1))
          .thenComparingLong(Place::number)
          .compare(this, other);
    }
  }

  /**
   * Pass {@code versioned} if each revision is of the whole source, and not of one of its files.
   */
  public SourcedRows(@Nullable Duplicates rule, boolean versioned) {
    this.versioned = versioned;
    this.rule = rule;
  }

  public static TableMessage.Put put(
      Key key, Version<Slice> version, Position position, long revision) {
    var out = new ByteBuilder();
    out.writeSized(Slice.of(position.origin().file().placePrefix()));
    out.writeVarLong(position.line());
    out.write(version.row());
    return new TableMessage.Put(key, version.with(new LiveRow(revision, out.slice())));
  }

  @Override
  public JsonValue value(LiveRow row, int column) {
    return RowValues.read(row.bytes().array(), values(row).from(), column);
  }

  @Override
  public String source(LiveRow row) {
    Place place = Place.of(row);
    return place.prefix() + place.number();
  }

  @Override
  public Slice values(LiveRow row) {
    var in = new ByteCursor(row.bytes().array(), row.bytes().from());
    in.skipSized(1);
    in.readVarLong();
    return new Slice(row.bytes().array(), in.position(), row.bytes().to());
  }

  @Override
  public boolean wins(Version<LiveRow> one, Version<LiveRow> other) {
    if (isReread(one.row(), other.row())) {
      return one.row().revision() > other.row().revision();
    }
    int order = Place.of(one.row()).compareTo(Place.of(other.row()));
    return rule == Duplicates.FIRST ? order < 0 : order > 0;
  }

  @Override
  public void report(Key key, Version<LiveRow> held, Version<LiveRow> arrived, Tally tally) {
    if (isReread(held.row(), arrived.row())) {
      return;
    }
    String repeats =
        "repeats key %s at %s from %s"
            .formatted(key, Times.format(held.effective()), source(held.row()));
    if (rule == Duplicates.FAIL) {
      throw new InputException(source(arrived.row()), repeats + ", and `duplicates` is fail");
    }
    tally.add(Count.DUPLICATE_ROWS, 1);
    if (rule == null && differ(held, arrived)) {
      conflicts.warn(
          () ->
              source(arrived.row())
                  + ": "
                  + repeats
                  + ", with other values. The last row counts; set `duplicates` to last, first or fail");
    }
  }

  /** Whether they come from two readings of one file, or are one record read twice. */
  private boolean isReread(LiveRow one, LiveRow other) {
    if (versioned && one.revision() != other.revision()) {
      return true;
    }
    Place first = Place.of(one);
    Place second = Place.of(other);
    return first.prefix().equals(second.prefix())
        && (one.revision() != other.revision() || first.number() == second.number());
  }
}
