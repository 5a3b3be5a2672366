package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the field names that a tape has met, and remembers which name followed which. Records of
 * one file mostly repeat their names in order, and checking a guess is quicker than reading a name.
 */
final class NameTable {
  /** The name of a value that is no field. */
  static final int UNNAMED = 0;

  /** Objects that are used as maps bring new names without end. */
  private static final int MOST_KEPT = 10_000;

  private final Map<String, Integer> ids = new HashMap<>();
  private Name[] names = {new Name("")};
  private int size = 1;

  // The very strings that were asked for last, by their hashes: steps ask with the same ones each
  // time.
  private final @Nullable String[] recent = new String[128];
  private final int[] recentIds = new int[recent.length];

  private static final class Name {
    final SerializedString text;

    /** Half a surrogate pair has no bytes to compare with. */
    final boolean guessable;

    int firstInside = UNNAMED;
    int follower = UNNAMED;

    Name(String text) {
      this.text = new SerializedString(text);
      this.guessable = text.chars().noneMatch(c -> Character.isSurrogate((char) c));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  int idOf(String name) {
    int slot = name.hashCode() & (recent.length - 1);
    if (recent[slot] != name) {
      recent[slot] = name;
      recentIds[slot] = ids.computeIfAbsent(name, this::add);
    }
    return recentIds[slot];
  }

  String text(int id) {
    return names[id].text.getValue();
  }

  int size() {
    return size;
  }

  /**
   * Moves the parser to the next token of an object, and returns the id of the name there.
   *
   * @param previous the name of the field before; for the first field, that of the object itself
   * @return {@link #UNNAMED} at the end of the object
   */
  int readName(JsonParser json, int previous, boolean first) throws IOException {
    Name before = names[previous];
    int guess = first ? before.firstInside : before.follower;
    if (guess == UNNAMED) {
      json.nextToken();
    } else if (json.nextFieldName(names[guess].text)) {
      return guess;
    }
    if (!json.hasToken(JsonToken.FIELD_NAME)) {
      return UNNAMED;
    }
    int id = idOf(json.currentName());
    int next = names[id].guessable ? id : UNNAMED;
    if (first) {
      before.firstInside = next;
    } else {
      before.follower = next;
    }
    return id;
  }

  /** Called when no node holds an id. */
  void trim() {
    if (size > MOST_KEPT) {
      ids.clear();
      Arrays.fill(recent, null);
      names = new Name[] {new Name("")};
      size = 1;
    }
  }

  private int add(String name) {
    if (size == names.length) {
      names = Arrays.copyOf(names, size * 2);
    }
    names[size] = new Name(name);
    return size++;
  }
}
