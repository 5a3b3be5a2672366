package io.flinklookup.core.live;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A row of a live table, as its source serialized it.
 *
 * @param sequence of two rows with one key and time, the higher counts
 */
public record LiveRow(long sequence, Slice bytes) {
  /** Which of two rows with one key and time counts. It never depends on which came first. */
  static final Comparator<Version<LiveRow>> PRECEDENCE =
      Comparator.<Version<LiveRow>>comparingLong(version -> version.row().sequence())
          .thenComparing(Version::deleted)
          .thenComparingLong(Version::until)
          .thenComparing(version -> version.row().bytes().copy(), Arrays::compareUnsigned);

  static Version<LiveRow> read(byte[] packed, int at, long effective) {
    return VersionHeader.read(
        packed,
        at,
        effective,
        (array, body, unused) -> {
          var in = new ByteCursor(array, body);
          return new LiveRow(in.readVarLong(), in.readSized());
        });
  }

  static void write(Version<LiveRow> version, ByteBuilder out) {
    VersionHeader.write(0, version.deleted(), version.until(), version.outlasting(), out);
    out.writeVarLong(version.row().sequence());
    out.writeSized(version.row().bytes());
  }
}
