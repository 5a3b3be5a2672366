package io.flinklookup.core.match;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Unicode;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a table's keys compare with those of events.
 *
 * @param alsoExact whether a table of ranges holds plain keys too, which come first
 */
public record Matching(
    Match match, boolean alsoExact, boolean ignoreCase, boolean trim, boolean strictTypes)
    implements Serializable {
  public static final Matching PLAIN = new Matching(Match.EXACT, false, false, false, false);

  /** Throws {@link BadValueException} if the settings do not go together. */
  public Matching {
    if (strictTypes && match != Match.EXACT) {
      throw new BadValueException("`strict-types` is for `match: exact`");
    }
    if (ignoreCase && !alsoExact && (match == Match.RANGE || match == Match.CIDR)) {
      throw new BadValueException(
          "`ignore-case` has no effect on numbers and addresses; remove it");
    }
  }

  public Matching with(Match other) {
    return new Matching(other, alsoExact, ignoreCase, trim, strictTypes);
  }

  public Matching ignoringCase() {
    return new Matching(match, alsoExact, true, trim, strictTypes);
  }

  public Matching trimming() {
    return new Matching(match, alsoExact, ignoreCase, true, strictTypes);
  }

  public Matching withStrictTypes() {
    return new Matching(match, alsoExact, ignoreCase, trim, true);
  }

  /** Ranges and plain keys, as a map of Stroom's has them. */
  public Matching ofKeysAndRanges() {
    return new Matching(Match.RANGE, true, ignoreCase, trim, strictTypes);
  }

  public boolean isExact() {
    return match == Match.EXACT;
  }

  /** Whether keys compare as they are. */
  public boolean isPlain() {
    return isExact() && !ignoreCase && !trim && !strictTypes;
  }

  /** Throws {@link BadValueException} unless the table's key can have so many columns. */
  public void requireColumns(int columns) {
    if (!isExact() && columns != (match == Match.RANGE && !alsoExact ? 2 : 1)) {
      throw new BadValueException(
          "`match: "
              + Wording.label(match)
              + "` needs "
              + (match == Match.RANGE
                  ? "two columns, as `key: [from, to]`"
                  : "one column in `key`"));
    }
  }

  /** An event's key, as it compares. */
  public Key probe(Key key) {
    return ignoreCase || trim || strictTypes ? key.map(this::fold, strictTypes) : key;
  }

  /**
   * A row's key, as the table stores it: one spelling for each range, network and pattern.
   *
   * @throws BadValueException if it is none
   */
  public Key stored(Key key) {
    if (isExact()) {
      return probe(key);
    }
    Slice[] parts = key.texts();
    if (alsoExact && parts.length == 1) {
      return probe(key);
    }
    if (!alsoExact) {
      requireColumns(parts.length);
    }
    return switch (match) {
      case RANGE -> Range.between(parts[0], parts[1]);
      case CIDR -> Range.network(parts[0]);
      default -> {
        Key pattern = probe(key);
        new GlobPattern(pattern.bytes().toString()).check();
        yield pattern;
      }
    };
  }

  /** An index with no keys yet; null if keys match exactly. */
  public @Nullable KeyIndex newIndex() {
    return switch (match) {
      case EXACT -> null;
      case RANGE, CIDR -> new RangeIndex(match == Match.CIDR, alsoExact);
      case GLOB -> new GlobIndex();
    };
  }

  private Slice fold(Slice part) {
    for (int i = 0; i < part.length(); i++) {
      if (part.at(i) < 0) {
        return foldBeyondAscii(part.toString());
      }
    }
    byte[] text = (trim ? part.strip() : part).copy();
    for (int i = 0; ignoreCase && i < text.length; i++) {
      text[i] = (byte) Character.toLowerCase(text[i]);
    }
    return Slice.of(text);
  }

  /**
   * Through upper case, so that ß equals ss; and then letter by letter, so that no sigma depends on
   * its place.
   */
  private Slice foldBeyondAscii(String part) {
    String text = trim ? Unicode.stripped(part) : part;
    if (!ignoreCase) {
      return Slice.of(text);
    }
    int[] letters =
        text.toLowerCase(Locale.ROOT)
            .toUpperCase(Locale.ROOT)
            .codePoints()
            .map(Character::toLowerCase)
            .toArray();
    return Slice.of(Unicode.composed(new String(letters, 0, letters.length)));
  }
}
