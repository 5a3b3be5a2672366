package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.Wording;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A way of writing instants. */
public sealed interface TimeFormat extends Serializable
    permits IsoFormat, EpochFormat, PatternFormat {
  TimeFormat ISO_UTC = new IsoFormat(ZoneOffset.UTC);

  /**
   * The format that a job file names.
   *
   * @param format an {@code epoch-} unit or a Java pattern; null for ISO 8601
   * @param zone the zone of times that state no offset
   * @throws io.flinklookup.core.problem.BadValueException if it is neither
   */
  static TimeFormat named(@Nullable String format, ZoneId zone) {
    if (format == null) {
      return new IsoFormat(zone);
    }
    return format.startsWith("epoch")
        ? Wording.constant(EpochFormat.class, format, "format")
        : new PatternFormat(format, zone);
  }

  /**
   * The instant. A date alone is the start of that day.
   *
   * @throws io.flinklookup.core.problem.BadValueException if the text is not in this format
   */
  Instant parse(Slice text);

  /** For a valid date with no time of day, the start of the next day; else null. */
  @Nullable Instant dayAfter(Slice text);
}
