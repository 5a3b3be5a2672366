package io.flinklookup.core.live;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.table.Version;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The rows of a user's stream: a sequence number, and then the element. The highest number counts.
 */
public record SequencedRows() implements Ties {
  public static LiveRow row(long sequence, Slice element) {
    var out = new ByteBuilder(element.length() + 10);
    out.writeVarLong(sequence);
    out.write(element);
    return new LiveRow(0, out.slice());
  }

  public static Slice element(LiveRow row) {
    var in = new ByteCursor(row.bytes().array(), row.bytes().from());
    in.readVarLong();
    return new Slice(row.bytes().array(), in.position(), row.bytes().to());
  }

  @Override
  public boolean wins(Version<LiveRow> one, Version<LiveRow> other) {
    return Comparator.<Version<LiveRow>>comparingLong(version -> sequence(version.row()))
            .thenComparing(Version::deleted)
            .thenComparingLong(Version::until)
            .thenComparing(version -> version.row().bytes().copy(), Arrays::compareUnsigned)
            .compare(one, other)
        > 0;
  }

  @Override
  public Slice values(LiveRow row) {
    return element(row);
  }

  private static long sequence(LiveRow row) {
    return new ByteCursor(row.bytes().array(), row.bytes().from()).readVarLong();
  }
}
