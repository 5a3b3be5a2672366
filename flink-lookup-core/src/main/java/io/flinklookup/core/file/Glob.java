package io.flinklookup.core.file;

import io.flinklookup.core.problem.InputException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/** A pattern of relative paths. A folder that matches brings in all that lies below it. */
final class Glob {
  private final PathMatcher matcher;
  private final int depth;

  private Glob(String glob) {
    // In a shell `**/` also stands for no folder at all; to the JDK it does not. Braces cannot
    // nest.
    String shellLike = glob.replaceAll("\\*\\*/(?![^{]*})", "{**/,}");
    try {
      matcher = FileSystems.getDefault().getPathMatcher("glob:" + shellLike);
    } catch (PatternSyntaxException e) {
      throw new InputException(glob, "not a valid glob: " + e.getDescription());
    }
    depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
  }

  /** The empty pattern matches everything. */
  static Glob of(String glob) {
    return new Glob(glob.isEmpty() ? "**" : glob.replaceFirst("/$", ""));
  }

  boolean matches(String relative) {
    for (Path path = Path.of(relative); path != null; path = path.getParent()) {
      if (matcher.matches(path)) {
        return true;
      }
    }
    return false;
  }

  boolean mayMatchBelow(String folder) {
    return Path.of(folder).getNameCount() < depth || matches(folder);
  }
}
