package io.flinklookup.core.match;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The points from one through another, under the key that the table stores.
 *
 * @param width to within 2; NaN unless doubles hold both bounds exactly
 */
record Range(Point from, Point to, Key key, double width) {
  Range(Point from, Point to, Key key) {
    this(
        from,
        to,
        key,
        from.precise() == null && to.precise() == null ? to.near() - from.near() : Double.NaN);
  }

  /** The stored key of a range. Throws {@link BadValueException} if the bounds make none. */
  static Key between(Slice least, Slice greatest) {
    Point from = bound(least);
    Point to = bound(greatest);
    if (from.compareTo(to) > 0) {
      throw new BadValueException(
          "the range from %s to %s is reversed"
              .formatted(Wording.quote(least.toString()), Wording.quote(greatest.toString())));
    }
    if ((least.contains(':') || greatest.contains(':'))
        && Addresses.isV6(from) != Addresses.isV6(to)) {
      throw new BadValueException(
          "the range from %s to %s has only one IPv6 bound"
              .formatted(Wording.quote(least.toString()), Wording.quote(greatest.toString())));
    }
    return Key.ofTexts(0, spelling(from, greatest), spelling(to, greatest));
  }

  /** The stored key of a network. Throws {@link BadValueException} if the text is none. */
  static Key network(Slice written) {
    Range range = ofNetwork(written.strip(), Key.EMPTY);
    // IPv4 has one spelling, once it has a length.
    if (!written.contains(':') && written.contains('/')) {
      return Key.ofTexts(0, written.strip());
    }
    int hostBits = range.to.value().subtract(range.from.value()).toBigInteger().bitLength();
    return Key.of(
        Addresses.format(range.from)
            + "/"
            + ((Addresses.isV6(range.from) ? Addresses.V6_BITS : Addresses.V4_BITS) - hostBits));
  }

  static Range ofNetwork(Slice text, Key key) {
    int slash = 0;
    while (slash < text.length() && text.at(slash) != '/') {
      slash++;
    }
    Point first = Addresses.parse(text.part(0, slash));
    int bits = text.contains(':') ? Addresses.V6_BITS : Addresses.V4_BITS;
    int hostBits = slash == text.length() ? 0 : bits - length(text.part(slash + 1, text.length()));
    if (first == null
        || hostBits < 0
        || hostBits > (Addresses.isV6(first) ? Addresses.V6_BITS : Addresses.V4_BITS)) {
      throw new BadValueException(
          Wording.quote(text.toString())
              + " is not a network such as 10.4.0.0/16 or 2001:db8::/32");
    }
    BigInteger start = first.value().toBigInteger();
    BigInteger hosts = BigInteger.ONE.shiftLeft(hostBits).subtract(BigInteger.ONE);
    if (start.and(hosts).signum() != 0) {
      throw new BadValueException(
          Wording.quote(text.toString())
              + " has bits set beyond its length; the network starts at "
              + Addresses.format(Point.of(new BigDecimal(start.andNot(hosts)))));
    }
    return new Range(
        first,
        first.precise() == null
            ? Point.of((long) first.near() + hosts.longValue())
            : Point.of(new BigDecimal(start.or(hosts))),
        key);
  }

  static Range ofBounds(Slice[] bounds, Key key) {
    return new Range(bound(bounds[0]), bound(bounds[1]), key);
  }

  /** The narrower first; of two that are as wide, the one that starts later. */
  static int narrowestFirst(Range one, Range other) {
    if (Math.abs(one.width - other.width) > 2) {
      return one.width < other.width ? -1 : 1;
    }
    int starts = other.from.compareTo(one.from);
    int ends = one.to.compareTo(other.to);
    if (starts * ends >= 0) {
      return starts + ends;
    }
    int widths =
        one.to
            .value()
            .subtract(one.from.value())
            .compareTo(other.to.value().subtract(other.from.value()));
    return widths != 0 ? widths : starts;
  }

  static Point bound(Slice text) {
    Point point = Point.parse(text);
    if (point == null) {
      throw new BadValueException(
          Wording.quote(text.toString()) + " is neither a number nor an IP address");
    }
    return point;
  }

  /** More than any length, if the text is none. */
  private static int length(Slice text) {
    String digits = text.toString();
    return digits.length() <= 3
            && NumberUtils.isDigits(digits)
            && (digits.length() == 1 || digits.charAt(0) != '0')
        ? Integer.parseInt(digits)
        : Integer.MAX_VALUE;
  }

  /** An IPv4 address is spelled as its number, so that both ways to write it are one key. */
  private static Slice spelling(Point point, Slice written) {
    if (point.precise() == null) {
      return Slice.of(Long.toString((long) point.near()));
    }
    return Slice.of(
        written.contains(':') && Addresses.isV6(point)
            ? Addresses.format(point)
            : point.value().precision() > 2 * Numbers.MAX_DIGITS
                ? Double.toString(point.near())
                : point.value().stripTrailingZeros().toPlainString());
  }
}
