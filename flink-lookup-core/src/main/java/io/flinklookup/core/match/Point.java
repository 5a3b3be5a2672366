package io.flinklookup.core.match;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.NonFinite;
import io.flinklookup.core.number.Numbers;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A number or an IP address. An IPv4 address is its 32-bit number. IPv6 addresses lie apart from
 * those, from 2^128 on.
 *
 * @param near the nearest double, which orders all but close neighbours
 * @param precise null if {@code near} is the very value
 */
record Point(double near, @Nullable BigDecimal precise) implements Comparable<Point> {
  /** Stands for an infinity where widths are compared. */
  private static final BigDecimal BEYOND = BigDecimal.TEN.pow(3 * Numbers.MAX_DIGITS);

  private static final long EXACT_IN_A_DOUBLE = 1L << 53;
  private static final int SHORT_INTEGER = 15;

  /** Null if the text is neither. */
  static @Nullable Point parse(Slice written) {
    Slice text = written.strip();
    if (!Numbers.isNumber(text)) {
      String name = NonFinite.named(text);
      return name == null
          ? Addresses.parse(text)
          : name.equals("NaN")
              ? null
              : new Point(
                  Double.parseDouble(name), name.startsWith("-") ? BEYOND.negate() : BEYOND);
    }
    return of(Numbers.parse(text));
  }

  static Point of(long whole) {
    return Math.abs((double) whole) < EXACT_IN_A_DOUBLE
        ? new Point((double) whole, null)
        : of(BigDecimal.valueOf(whole));
  }

  static Point of(BigDecimal value) {
    return value.scale() == 0 && value.precision() <= SHORT_INTEGER
        ? new Point((double) value.longValue(), null)
        : new Point(value.doubleValue(), value);
  }

  BigDecimal value() {
    return precise == null ? BigDecimal.valueOf((long) near) : precise;
  }

  @Override
  public int compareTo(Point other) {
    if (near != other.near) {
      return near < other.near ? -1 : 1;
    }
    return precise == null && other.precise == null ? 0 : value().compareTo(other.value());
  }
}
