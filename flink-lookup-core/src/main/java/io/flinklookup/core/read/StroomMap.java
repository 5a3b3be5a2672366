package io.flinklookup.core.read;

import java.io.Serializable;

/**
 * One map of Stroom's reference files. Each entry is a record with {@code key}, or with {@code
 * from} and {@code to}, and with {@code value}.
 */
public record StroomMap(String name, Fragments fragments) implements Serializable {
  public static final String KEY = "key";
  public static final String FROM = "from";
  public static final String TO = "to";
  public static final String VALUE = "value";

  /** How a value that holds elements comes out. */
  public enum Fragments {
    /** As objects of elements and attributes, by their local names. */
    JSON,
    /** As text, with the namespaces that it needs. */
    XML
  }
}
