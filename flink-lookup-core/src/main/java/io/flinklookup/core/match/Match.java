package io.flinklookup.core.match;

/** What a table's keys are. Of those that match, the narrowest that is in effect answers. */
public enum Match {
  /** Values. */
  EXACT,
  /** Two columns: the least and the greatest number or IP address, both inclusive. */
  RANGE,
  /** Networks, such as {@code 10.4.0.0/16}. */
  CIDR,
  /** Patterns with {@code *}, {@code ?} and {@code [a-z]}. */
  GLOB
}
