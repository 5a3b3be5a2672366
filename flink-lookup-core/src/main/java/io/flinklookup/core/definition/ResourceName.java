package io.flinklookup.core.definition;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import org.jspecify.annotations.Nullable;

/**
 * Some files of one version of a resource.
 *
 * @param version a number from 1, or {@link #LATEST}
 * @param path a file, a folder or a glob within the version; null for all its files
 */
public record ResourceName(String name, int version, @Nullable String path) {
  public static final int LATEST = 0;

  /** Throws {@link BadValueException} unless the text is a version's number, or {@code latest}. */
  public static int version(String text) {
    if (text.equalsIgnoreCase("latest")) {
      return LATEST;
    }
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw new BadValueException(
          Wording.quote(text) + " is not a version; write a number from 1, or latest");
    }
    return Integer.parseInt(text);
  }

  public ResourceName at(int otherVersion) {
    return new ResourceName(name, otherVersion, path);
  }

  /** What messages call it, whatever its version. */
  public String label() {
    return "resource " + name + (path == null ? "" : "/" + path);
  }
}
