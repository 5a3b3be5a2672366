package io.flinklookup.core.number;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.math.BigDecimal;

/** Reads decimal numbers exactly. */
public final class Numbers {
  /** The most characters, and the largest exponent, of a number that is read by value. */
  public static final int MAX_DIGITS = 1000;

  private static final int DIGITS_IN_A_LONG = 18;

  private Numbers() {}

  /** Whether the text is a decimal number: an optional sign, digits, a point and an exponent. */
  public static boolean isNumber(Slice text) {
    int start = afterSign(text, 0);
    int end = afterDigits(text, start);
    int digits = end - start;
    if (end < text.length() && text.at(end) == '.') {
      int point = end;
      end = afterDigits(text, point + 1);
      digits += end - point - 1;
    }
    if (end < text.length() && (text.at(end) | 0x20) == 'e') {
      int exponent = afterSign(text, end + 1);
      end = afterDigits(text, exponent);
      digits = Math.min(digits, end - exponent);
    }
    return digits > 0 && end == text.length();
  }

  /**
   * The exact value of the text.
   *
   * @throws BadValueException if it is no number, or one beyond {@link #MAX_DIGITS}
   */
  public static BigDecimal parse(Slice text) {
    require(text);
    if (isShortInteger(text)) {
      return BigDecimal.valueOf(shortInteger(text));
    }
    try {
      if (text.length() <= MAX_DIGITS) {
        var value = new BigDecimal(text.toString());
        if (Math.abs((long) value.scale()) <= MAX_DIGITS) {
          return value;
        }
      }
      throw tooLong(text);
    } catch (NumberFormatException exponentOverflow) {
      throw tooLong(text);
    }
  }

  /** As {@link #parse}; it throws {@link ArithmeticException} if the number is no long. */
  public static long parseLong(Slice text) {
    return text.length() > afterSign(text, 0) && isShortInteger(text)
        ? shortInteger(text)
        : parse(text).longValueExact();
  }

  /** Throws {@link BadValueException} unless the text is a number. */
  public static void require(Slice text) {
    if (!isNumber(text)) {
      throw new BadValueException(
          Wording.quote(text.toString())
              + " is not a number such as 1234.5; if it stands for no value, list it in `nulls`");
    }
  }

  /**
   * The spelling that all JSON numbers of one value share: {@code 7.0} and {@code 7e0} are {@code
   * 7}.
   */
  public static Slice canonical(Slice jsonNumber) {
    // JSON has one way to write an integer, but for minus zero.
    if (isShortInteger(jsonNumber) && jsonNumber.at(0) != '-') {
      return jsonNumber;
    }
    return Slice.of(parse(jsonNumber).stripTrailingZeros().toPlainString());
  }

  private static boolean isShortInteger(Slice number) {
    return number.length() <= DIGITS_IN_A_LONG
        && afterDigits(number, afterSign(number, 0)) == number.length();
  }

  private static long shortInteger(Slice text) {
    long value = 0;
    for (int i = afterSign(text, 0); i < text.length(); i++) {
      value = value * 10 + (text.at(i) - '0');
    }
    return text.at(0) == '-' ? -value : value;
  }

  private static int afterSign(Slice text, int at) {
    return at < text.length() && (text.at(at) == '-' || text.at(at) == '+') ? at + 1 : at;
  }

  private static int afterDigits(Slice text, int from) {
    int at = from;
    while (at < text.length() && text.at(at) >= '0' && text.at(at) <= '9') {
      at++;
    }
    return at;
  }

  private static BadValueException tooLong(Slice text) {
    return new BadValueException(
        Wording.quote(text.toString()) + " is beyond the limit of " + MAX_DIGITS + " digits");
  }
}
