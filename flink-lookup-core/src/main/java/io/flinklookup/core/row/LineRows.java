package io.flinklookup.core.row;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.Version;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that one line unfolds into. They share a place, so their ties are settled here. */
final class LineRows implements RowDecoder.Sink {
  private record Identity(Key key, long effective) {}

  private final @Nullable Duplicates rule;
  private final Map<Identity, Version<Slice>> rows = new LinkedHashMap<>();
  private int count;

  LineRows(@Nullable Duplicates rule) {
    this.rule = rule;
  }

  @Override
  public void accept(Key key, Version<Slice> version, Position position) {
    count++;
    rows.merge(
        new Identity(key, version.effective()),
        version.with(Slice.of(version.row().copy())),
        (earlier, later) -> {
          if (rule == Duplicates.FAIL) {
            throw new BadValueException("gives key " + key + " twice, and `duplicates` is fail");
          }
          return rule == Duplicates.FIRST ? earlier : later;
        });
  }

  /** Returns how many rows gave way to another. */
  int sendTo(RowDecoder.Sink sink, Position position) {
    rows.forEach((identity, version) -> sink.accept(identity.key(), version, position));
    return count - rows.size();
  }
}
