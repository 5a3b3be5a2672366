package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A count of units since 1970, which may have a fraction. */
enum EpochFormat implements TimeFormat {
  EPOCH_SECONDS(0),
  EPOCH_MILLIS(3),
  EPOCH_MICROS(6),
  EPOCH_NANOS(9);

  private static final int NANO_DIGITS = 9;

  /** The start of the year 10001. A count beyond it is far likelier a wrong unit than a date. */
  private static final BigDecimal MOST_SECONDS = BigDecimal.valueOf(253_433_923_200L);

  private final int digits;

  EpochFormat(int digits) {
    this.digits = digits;
  }

  @Override
  public Instant parse(Slice text) {
    if (!Numbers.isNumber(text)) {
      throw notOfThisUnit(text, "is not a number");
    }
    BigDecimal seconds = Numbers.parse(text).scaleByPowerOfTen(-digits);
    if (seconds.abs().compareTo(MOST_SECONDS) > 0) {
      throw notOfThisUnit(text, "would be thousands of years away");
    }
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Instant.ofEpochSecond(
        whole.longValue(), seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue());
  }

  @Override
  public @Nullable Instant dayAfter(Slice text) {
    return null;
  }

  private BadValueException notOfThisUnit(Slice text, String why) {
    return new BadValueException(
        "%s %s; check `format`, which is %s"
            .formatted(Wording.quote(text.toString()), why, Wording.label(this)));
  }
}
