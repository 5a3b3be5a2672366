package io.flinklookup.core.problem;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How messages show users' text and the names of settings. */
public final class Wording {
  private static final int LONGEST_SHOWN = 80;
  private static final int MOST_LISTED = 50;
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

  private Wording() {}

  /** The text in quotes, cut short, and printable. */
  public static String quote(String text) {
    boolean cut = text.length() > LONGEST_SHOWN;
    return '"' + printable(cut ? text.substring(0, LONGEST_SHOWN) + "..." : text) + '"';
  }

  /** Spells out invisible characters, so that they can be seen and cannot steer a terminal. */
  public static String printable(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }

  /** The end of a sentence about an unknown name: the likely intent, and the choices. */
  public static String suggest(String unknown, Collection<String> known) {
    String listed =
        known.stream().limit(MOST_LISTED).map(Wording::printable).collect(joining(", "));
    String choices = "known: " + listed + (known.size() > MOST_LISTED ? ", ..." : "");
    return known.stream()
        .filter(name -> distance(unknown, name) <= Math.max(1, (unknown.length() + 2) / 3))
        .min(Comparator.comparingInt(name -> distance(unknown, name)))
        .map(name -> "; did you mean " + quote(name) + "? (" + choices + ")")
        .orElse(" (" + choices + ")");
  }

  /** A constant as users write it: {@code NOT_FOUND} is {@code not-found}. */
  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * The constant that has this {@link #label}.
   *
   * @throws BadValueException if none has
   */
  public static <E extends Enum<E>> E constant(Class<E> type, String label, String what) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> labels = constants.stream().map(Wording::label).toList();
    if (!labels.contains(label)) {
      throw new BadValueException("unknown " + what + " " + quote(label) + suggest(label, labels));
    }
    return constants.get(labels.indexOf(label));
  }

  /** A number with thousands separators, in any locale. */
  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** A number with its noun: {@code 1 row}, {@code 1,200 rows}. */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }
}
