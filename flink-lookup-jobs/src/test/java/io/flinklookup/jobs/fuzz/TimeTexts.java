package io.flinklookup.jobs.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.time.Durations;
import io.flinklookup.core.time.FileNameTime;
import io.flinklookup.core.time.TimeFormat;
import io.flinklookup.core.time.Times;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Any text is a time or is refused, and where the JDK can read it too, both agree. */
public final class TimeTexts {
  private static final List<TimeFormat> OTHERS =
      Stream.of(null, "epoch-seconds", "epoch-millis", "epoch-nanos", "dd/MM/yyyy[ HH:mm]")
          .map(name -> TimeFormat.named(name, ZoneId.of("America/New_York")))
          .toList();

  private TimeTexts() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    var text = Slice.of(bytes);
    Optional<Instant> ours = unlessRefused(() -> TimeFormat.ISO_UTC.parse(text));
    if (text.toString()
        .matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[-+]\\d\\d:\\d\\d)")) {
      try {
        assertThat(ours).contains(OffsetDateTime.parse(text.toString()).toInstant());
      } catch (DateTimeParseException notForTheJdk) {
        // We also take leap seconds and further digits.
      }
    }
    for (TimeFormat format : OTHERS) {
      unlessRefused(() -> format.parse(text))
          .ifPresent(
              start ->
                  assertThat(Objects.requireNonNullElse(format.dayAfter(text), Instant.MAX))
                      .isAfterOrEqualTo(start));
    }
    assertThat(unlessRefused(() -> FileNameTime.of(text.toString())).orElse(Times.NONE))
        .isEqualTo(FileNameTime.orNone(text.toString()));
    unlessRefused(() -> Durations.parse(text.toString()))
        .ifPresent(nanos -> assertThat(Durations.parse(Durations.format(nanos))).isEqualTo(nanos));
  }

  static <T> Optional<T> unlessRefused(Supplier<T> reader) {
    try {
      return Optional.ofNullable(reader.get());
    } catch (BadValueException e) {
      return Optional.empty();
    }
  }
}
