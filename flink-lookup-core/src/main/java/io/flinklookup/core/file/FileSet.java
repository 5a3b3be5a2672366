package io.flinklookup.core.file;

import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file, a folder or a glob. A folder stands for all files below it. In a glob, {@code *} and
 * {@code ?} stay within a name, {@code **} crosses folders, and {@code [a-c]} and {@code {a,b}}
 * choose. Folders and globs pass over names that start with {@code .} or {@code _}.
 *
 * @param base the folder at which a relative pattern starts
 */
public record FileSet(String base, String pattern) implements Serializable {
  private static final int DEEPEST = 32;
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final Pattern UNFINISHED =
      Pattern.compile("(?i)(~|\\.(tmp|part|partial|filepart|crdownload|swp|bak))$");
  private static final Pattern ABSOLUTE = Pattern.compile("/|[a-zA-Z][\\w+.-]*:/");

  /** Files that are named from the working folder. */
  public static FileSet here(String pattern) {
    return new FileSet(System.getProperty("user.dir"), pattern);
  }

  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /** The full path of something named as a job names it. */
  public static String resolve(String base, String name) {
    return ABSOLUTE.matcher(name).lookingAt() ? name : join(base, name);
  }

  /** The full path of something named from the working folder. */
  public static String fromHere(String name) {
    return resolve(System.getProperty("user.dir"), name);
  }

  /**
   * The files, in the order of their names.
   *
   * @throws InputException if there are none
   */
  public List<DataFile> list(Storage storage) {
    List<DataFile> files = listAny(storage);
    if (files.isEmpty()) {
      throw new InputException(
          pattern, "no files are there (names that start with . or _ do not count)");
    }
    return files;
  }

  /**
   * As {@link #list}, but there may be none, and what editors and downloads leave beside a file
   * does not count.
   */
  public List<DataFile> listWatched(Storage storage) {
    return listAny(storage).stream()
        .filter(file -> file.name().equals(pattern) || !UNFINISHED.matcher(file.name()).find())
        .toList();
  }

  private List<DataFile> listAny(Storage storage) {
    List<DataFile> files = new ArrayList<>();
    try {
      String root = root(storage);
      Storage.Entry entry = storage.find(resolve(base, root));
      if (entry == null) {
        throw new InputException(
            pattern, "no such file or folder (looked for " + resolve(base, root) + ")");
      }
      if (entry.folder()) {
        collect(storage, root, "", Glob.of(pattern.substring(root.length())), files);
      } else if (root.equals(pattern)) {
        files.add(DataFile.of(resolve(base, root), root, entry));
      }
    } catch (IOException e) {
      throw InputException.at(pattern, e);
    }
    files.sort(Comparator.comparing(DataFile::name));
    return files;
  }

  /** The file or folder that comes before any wildcard. A name that exists has no wildcards. */
  public String root(Storage storage) throws IOException {
    Matcher wildcard = WILDCARD.matcher(pattern);
    if (wildcard.find() && storage.find(resolve(base, pattern)) == null) {
      do {
        int end = pattern.indexOf('/', wildcard.start());
        if (end < 0 || storage.find(resolve(base, pattern.substring(0, end))) == null) {
          return pattern.substring(0, pattern.lastIndexOf('/', wildcard.start()) + 1);
        }
      } while (wildcard.find());
    }
    return pattern;
  }

  /** Whether a file at this path below the {@link #root} would belong to the set. */
  public boolean wouldHold(Storage storage, String relative) throws IOException {
    return Arrays.stream(relative.split("/", -1)).noneMatch(FileSet::isHidden)
        && Glob.of(pattern.substring(root(storage).length())).matches(relative);
  }

  /** Whether the pattern, as a name or as a glob, stands for a file at this relative path. */
  public static boolean matches(String pattern, String relative) {
    return (relative + "/").startsWith(pattern.replaceFirst("/*$", "/"))
        || Glob.of(pattern).matches(relative);
  }

  private void collect(Storage storage, String root, String folder, Glob glob, List<DataFile> files)
      throws IOException {
    if (folder.split("/", -1).length > DEEPEST) {
      throw new IOException(
          "folders are nested more than "
              + DEEPEST
              + " deep; does a link lead back to its own folder?");
    }
    for (Storage.Entry entry : storage.list(resolve(base, join(root, folder)))) {
      String relative = join(folder, entry.name());
      if (isHidden(entry.name())) {
        continue;
      }
      if (entry.folder() && glob.mayMatchBelow(relative)) {
        collect(storage, root, relative, glob, files);
      } else if (!entry.folder() && glob.matches(relative)) {
        String name = join(root, relative);
        files.add(DataFile.of(resolve(base, name), name, entry));
      }
    }
  }

  private static String join(String folder, String name) {
    return folder.isEmpty() || folder.endsWith("/") ? folder + name : folder + "/" + name;
  }
}
