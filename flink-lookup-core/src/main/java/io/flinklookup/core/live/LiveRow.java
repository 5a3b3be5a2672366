package io.flinklookup.core.live;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;

/**
 * A row of a live table, as its source serialized it.
 *
 * @param revision rises with each reading of a source that can be rewritten; else 0
 */
public record LiveRow(long revision, Slice bytes) {
  static Version<LiveRow> read(byte[] packed, int at, long effective) {
    return VersionHeader.read(
        packed,
        at,
        effective,
        (array, body, revision) -> new LiveRow(revision, new ByteCursor(array, body).readSized()));
  }

  static void write(Version<LiveRow> version, ByteBuilder out) {
    VersionHeader.write(
        version.row().revision(), version.deleted(), version.until(), version.outlasting(), out);
    out.writeSized(version.row().bytes());
  }
}
