package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.History;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** All that a loaded table holds besides its shards. */
@SuppressWarnings("ArrayRecordComponent") // Lookups search it, and nothing compares outlines.
record Outline(History history, long[] snapshots, SourceLines sources, LoadReport report) {
  Outline keeping(List<FieldPath> columns) {
    return new Outline(
        history,
        snapshots,
        sources,
        new LoadReport(
            columns,
            report.rows(),
            report.keys(),
            report.duplicates(),
            report.earliest(),
            report.newest(),
            report.warnings()));
  }

  /** The report names no columns. */
  static Outline read(DataInput in) throws IOException {
    return new Outline(
        History.valueOf(in.readUTF()),
        Stored.readLongs(in).stream().mapToLong(Long::longValue).toArray(),
        SourceLines.read(in),
        new LoadReport(
            List.of(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            Stored.readTexts(in)));
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(history.name());
    Stored.writeLongs(Arrays.stream(snapshots).boxed().toList(), out);
    sources.write(out);
    for (long number :
        new long[] {
          report.rows(), report.keys(), report.duplicates(), report.earliest(), report.newest()
        }) {
      out.writeLong(number);
    }
    Stored.writeTexts(report.warnings(), out);
  }
}
