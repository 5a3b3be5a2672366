package io.flinklookup.core.resolver;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a key as a bitmap. */
final class Bits {
  private static final List<Key> POSITIONS =
      IntStream.range(0, Long.SIZE).mapToObj(bit -> requireNonNull(Key.ofValue(bit))).toList();
  private static final Pattern FORM = Pattern.compile("0[xX](\\p{XDigit}{1,64})|(-?\\d{1,64})");

  private Bits() {}

  /**
   * The set positions, lowest first. A negative number is a signed long. Throws {@link
   * BadValueException} if the key is no bitmap.
   */
  static List<@Nullable Key> of(Key key) {
    Matcher form = FORM.matcher(key.bytes().strip().toString());
    BigInteger value =
        !form.matches()
            ? null
            : form.group(1) != null
                ? new BigInteger(form.group(1), 16)
                : new BigInteger(form.group(2));
    if (value == null || value.bitLength() > (value.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
      throw new BadValueException(
          key + " is not a bitmap of up to 64 bits, in decimal or after 0x");
    }
    List<@Nullable Key> keys = new ArrayList<>();
    for (long left = value.longValue(); left != 0; left &= left - 1) {
      keys.add(POSITIONS.get(Long.numberOfTrailingZeros(left)));
    }
    return keys;
  }
}
