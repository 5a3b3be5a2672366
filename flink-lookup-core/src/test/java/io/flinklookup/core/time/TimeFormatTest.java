package io.flinklookup.core.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class TimeFormatTest {
  private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

  @Property(seed = "1")
  void isoAgreesWithTheJdk(
      @ForAll @LongRange(min = -9_000_000_000L, max = 9_000_000_000L) long second,
      @ForAll @IntRange(max = 999_999_999) int nano,
      @ForAll @IntRange(min = -18 * 60, max = 18 * 60) int offsetMinutes) {
    OffsetDateTime time =
        Instant.ofEpochSecond(second, nano).atOffset(ZoneOffset.ofTotalSeconds(offsetMinutes * 60));
    assertThat(parse(null, time.toString())).isEqualTo(time.toInstant());
    assertThat(parse(null, time.toLocalDateTime().toString()))
        .isEqualTo(time.toLocalDateTime().atZone(OSLO).toInstant());
    assertThat(Times.toInstant(Times.of(time.toInstant()))).isEqualTo(time.toInstant());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                | 2024-03-04                              | 2024-03-03T23:00:00Z
                                | 2024-03-04 10:15                        | 2024-03-04T09:15:00Z
                                | 2024-03-04 10:15:30.5 UTC               | 2024-03-04T10:15:30.5Z
                                | 2024-03-04 10:15:30+02                  | 2024-03-04T08:15:30Z
                                | 2024-03-04t10:15:30,25 -0130            | 2024-03-04T11:45:30.25Z
                                | 20240304T101530z                        | 2024-03-04T10:15:30Z
                                | 2024-03-04T10:15:30+01:00[Europe/Paris] | 2024-03-04T09:15:30Z
                                | 2024-03-04T24:00:00Z                    | 2024-03-05T00:00:00Z
                                | 2016-12-31T23:59:60Z                    | 2016-12-31T23:59:59.999999999Z
                                | 2024-03-04T10:15:30.1234567899Z         | 2024-03-04T10:15:30.123456789Z
                                | 2024-03-31T02:30                        | 2024-03-31T01:30:00Z
                                | 2024-10-27T02:30                        | 2024-10-27T00:30:00Z
          epoch-seconds         | -1.25                                   | 1969-12-31T23:59:58.75Z
          epoch-seconds         | 1.7e9                                   | 2023-11-14T22:13:20Z
          epoch-millis          | 1700000000123                           | 2023-11-14T22:13:20.123Z
          epoch-micros          | 1700000000123456                        | 2023-11-14T22:13:20.123456Z
          epoch-nanos           | 1700000000123456789                     | 2023-11-14T22:13:20.123456789Z
          dd/MM/yyyy            | 03/04/2024                              | 2024-04-02T22:00:00Z
          yyyyMMdd              | 20240304                                | 2024-03-03T23:00:00Z
          d MMM uuuu h:mm a XXX | 4 MAR 2024 3:05 pm +05:30               | 2024-03-04T09:35:00Z
          """)
  void reads(String format, String text, Instant expected) {
    assertThat(parse(format, text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                        | 03/04/2024                | `format`
                        | 1700000000                | epoch-seconds
                        | 20240304                  | yyyyMMdd
                        | 2024-03-04 10:15 PM       | `format`
                        | 2024-03-04T10:15:30+25:00 | `format`
                        | 2024-03-04T10:15:30.      | `format`
                        | 2023-02-29                | not a real time
                        | 2024-03-04T24:01          | not a real time
          epoch-seconds | 1700000000123             | thousands of years away
          epoch-millis  | soon                      | not a number
          dd/MM/yyyy    | 30/02/2024                | not a real time
          YYYY-MM-dd    | 2024-03-04                | does not give a whole date
          yyyy-mm-dd    | 2024-03-04                | does not give a whole date
          yyyyMMdd hhmm | 20240304 1015             | does not give a time of day
          epoch-milis   | 1                         | did you mean "epoch-millis"
          """)
  void refuses(String format, String text, String cause) {
    assertThatThrownBy(() -> parse(format, text))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void farDatesMeanAlwaysAndForever() {
    assertThat(Times.of(parse(null, "1677-12-31T23:59:59Z"))).isEqualTo(Times.ALWAYS);
    assertThat(Times.format(Times.of(parse(null, "1678-01-01T00:00Z"))))
        .isEqualTo("1678-01-01T00:00:00Z");
    assertThat(Times.format(Times.of(parse(null, "2261-12-31T23:59Z"))))
        .isEqualTo("2261-12-31T23:59:00Z");
    assertThat(Times.of(parse(null, "2262-01-01T00:00Z"))).isEqualTo(Times.FOREVER);
  }

  @ParameterizedTest
  @CsvSource({
    "rates-2024-03-04.csv, 2024-03-04T00:00:00Z",
    "v2/20240304.csv.gz, 2024-03-04T00:00:00Z",
    "rates_2024_03_04_1015.csv, 2024-03-04T10:15:00Z",
    "2024-03-04T10:15:30+01:00.jsonl, 2024-03-04T09:15:30Z",
    "20240304101530.csv, 2024-03-04T10:15:30Z",
    "2023-01-01/day=2024-03-04/part-0.csv, 2024-03-04T00:00:00Z"
  })
  void filesAreDatedByName(String name, String expected) {
    assertThat(Times.format(FileNameTime.of(name))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rates.csv",
        "03-04-2024.csv",
        "2024-03-04_2024-04-04.csv",
        "2024-03-04-01.csv",
        "2024-03-04T10:15:30-0500.csv"
      })
  void anUnclearNameIsNotGuessedAt(String name) {
    assertThatThrownBy(() -> FileNameTime.of(name)).hasMessageContaining("`effective`");
  }

  @Test
  void durations() {
    assertThat(
            Stream.of("100ms", "-5s", "1.5m", "1h", "7d")
                .map(Durations::parse)
                .map(Duration::ofNanos))
        .containsExactly(
            Duration.ofMillis(100),
            Duration.ofSeconds(-5),
            Duration.ofSeconds(90),
            Duration.ofHours(1),
            Duration.ofDays(7));
    assertThatThrownBy(() -> Durations.parse("5")).hasMessageContaining("such as 100ms");
    assertThatThrownBy(() -> Durations.parse("999999d")).hasMessageContaining("292 years");
  }

  private static Instant parse(String format, String text) {
    return TimeFormat.named(format, OSLO).parse(Slice.of(text));
  }
}
