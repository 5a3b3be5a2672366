package io.flinklookup.core.match;

import io.flinklookup.core.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** IP addresses as {@link Point}s. No name is ever resolved. */
final class Addresses {
  static final int V4_BITS = 32;
  static final int V6_BITS = 128;

  private static final BigInteger FIRST_V6 = BigInteger.ONE.shiftLeft(V6_BITS);
  private static final Pattern V6 = Pattern.compile("[0-9a-fA-F:][0-9a-fA-F:.]{1,44}");

  private Addresses() {}

  /**
   * Null if the text is no address. An IPv4 address that is written as IPv6 is the IPv4 address.
   */
  static @Nullable Point parse(Slice text) {
    if (!text.contains(':')) {
      return v4(text);
    }
    String written = text.toString();
    try {
      // In brackets, the JDK takes it for a literal or for nothing.
      byte[] bytes =
          V6.matcher(written).matches()
              ? InetAddress.getByName("[" + written + "]").getAddress()
              : null;
      return bytes == null
          ? null
          : Point.of(
              new BigDecimal(
                  new BigInteger(1, bytes)
                      .add(bytes.length == Integer.BYTES ? BigInteger.ZERO : FIRST_V6)));
    } catch (UnknownHostException noLiteral) {
      return null;
    }
  }

  static boolean isV6(Point point) {
    return point.near() >= 0x1p128 && point.near() <= 0x1p129;
  }

  static String format(Point address) {
    int length = (isV6(address) ? V6_BITS : V4_BITS) / Byte.SIZE;
    // The bit above the address keeps its leading zeros.
    byte[] bytes = address.value().toBigInteger().setBit(length * Byte.SIZE).toByteArray();
    try {
      return InetAddress.getByAddress(Arrays.copyOfRange(bytes, 1, bytes.length)).getHostAddress();
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Four decimal numbers. A leading zero is refused, since some programs read it as octal. */
  private static @Nullable Point v4(Slice text) {
    long address = 0;
    int dots = 0;
    int part = -1;
    for (int i = 0; i < text.length(); i++) {
      int digit = text.at(i) - '0';
      if (text.at(i) == '.' && part >= 0) {
        address = address << Byte.SIZE | part;
        dots++;
        part = -1;
      } else if (digit >= 0 && digit <= 9 && part != 0 && Math.max(part, 0) * 10 + digit <= 0xFF) {
        part = Math.max(part, 0) * 10 + digit;
      } else {
        return null;
      }
    }
    return dots == 3 && part >= 0 ? Point.of(address << Byte.SIZE | part) : null;
  }
}
