package io.flinklookup.core.table;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.time.FileNameTime;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a file say when they hold.
 *
 * @param effective null in a static table, and where the names of files date snapshots
 * @param untilInclusive null if it was not stated, which a date with no time of day does not allow
 */
public record Validity(
    History history,
    @Nullable TimeField effective,
    @Nullable TimeField until,
    @Nullable Boolean untilInclusive,
    @Nullable Deletion deleted)
    implements Serializable {
  public static final Validity STATIC = new Validity(History.STATIC, null, null, null, null);

  /** Marks the rows that end their key. The value compares as keys do. */
  public record Deletion(FieldPath field, String equals) implements Serializable {}

  public static Validity of(History history, @Nullable TimeField effective) {
    return new Validity(history, effective, null, null, null);
  }

  public List<FieldPath> fields() {
    List<FieldPath> fields = new ArrayList<>();
    Stream.of(effective, until).filter(Objects::nonNull).forEach(time -> fields.add(time.field()));
    if (deleted != null) {
      fields.add(deleted.field());
    }
    return fields;
  }

  /** Whether rows are dated by the file or the version that they come in, and not by a column. */
  public boolean isDatedBySource() {
    return history == History.SNAPSHOTS && effective == null;
  }

  /** Whether the file, or each of its rows, says when it takes effect. */
  public boolean isDated(DataFile file) {
    return effective != null || FileNameTime.isIn(file.name());
  }

  /** When the rows of this file take effect, unless each says so itself. */
  public long effectiveOf(DataFile file) {
    try {
      return isDatedBySource() ? FileNameTime.of(file.name()) : Times.ALWAYS;
    } catch (BadValueException e) {
      throw new InputException(file.name(), e.reason());
    }
  }

  public long effectiveOf(JsonTape tape, int row, long ofFile) {
    if (effective == null) {
      return ofFile;
    }
    long time = effective.read(tape, row);
    if (time == Times.NONE) {
      throw new BadValueException("the row has no effective time").in(effective.field());
    }
    return time;
  }

  /** The row's own end, exclusive. */
  public long untilOf(JsonTape tape, int row, long start) {
    long time = until == null ? Times.NONE : until.read(tape, row);
    if (until == null || time == Times.NONE) {
      return Times.FOREVER;
    }
    JsonValue written = until.field().read(tape, row);
    long end = Times.isInstant(time) ? exclusive(time, written, until) : time;
    if (end < start) {
      throw new BadValueException(written.quoted() + " is before the row's effective time")
          .in(until.field());
    }
    return end;
  }

  public boolean isDeletion(JsonTape tape, int row) {
    if (deleted == null) {
      return false;
    }
    JsonValue value = deleted.field().read(tape, row);
    if (value.isNull() || value.isContainer()) {
      return false;
    }
    String text = Key.textOf(value).toString().strip();
    // Spreadsheets rewrite true as TRUE.
    boolean truthValue = deleted.equals().equals("true") || deleted.equals().equals("false");
    return truthValue ? text.equalsIgnoreCase(deleted.equals()) : text.equals(deleted.equals());
  }

  private long exclusive(long time, JsonValue written, TimeField field) {
    Instant dayAfter = field.format().dayAfter(written.text().strip());
    if (untilInclusive == null && dayAfter != null) {
      throw new BadValueException(
              written.quoted()
                  + " has no time of day; set `until-inclusive` to true if the row still holds on that day, or else to false")
          .in(field.field());
    }
    if (untilInclusive == null || !untilInclusive) {
      return time;
    }
    return dayAfter == null ? time + 1 : Times.of(dayAfter);
  }
}
