package io.flinklookup.core.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.file.WritableStorage;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownNameException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.program.Trees;
import io.flinklookup.core.yaml.DefinitionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A folder of resources and tables. Nothing in it is ever changed: a file is written under another
 * name, and then published under one that must be free. So writers need no locks, and readers never
 * see a part. Faults of storage are {@link InputException}s.
 */
public record Catalog(WritableStorage storage, String folder) implements Serializable {
  private static final int FORMAT = 1;
  private static final String MARKER = "catalog.json";
  private static final String UNFINISHED = "unfinished";
  private static final Duration ABANDONED = Duration.ofDays(1);
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}");

  /** Writes a file's content. */
  interface Content<T> {
    T writeTo(OutputStream out) throws IOException;
  }

  /** The catalog in this folder, which must be one of a format that this release reads. */
  public static Catalog open(WritableStorage storage, String folder) {
    var catalog = new Catalog(storage, folder.replaceFirst("(?<=[^/])/+$", ""));
    int format =
        catalog
            .read(MARKER, marker -> marker.required("format").asInt())
            .orElseThrow(
                () ->
                    new UnknownNameException(
                        folder + ": no catalog is there; `resource upload` starts one"));
    if (format != FORMAT) {
      throw new InputException(
          folder,
          "the catalog has format version %d, and this release of flink-lookup reads version %d"
              .formatted(format, FORMAT));
    }
    return catalog;
  }

  /** As {@link #open}, but it starts a catalog where there is none. */
  public static Catalog openOrStart(WritableStorage storage, String folder) {
    var catalog = new Catalog(storage, folder);
    if (!catalog.exists()) {
      catalog.publish(MARKER, json -> json.writeNumberField("format", FORMAT));
    }
    return open(storage, folder);
  }

  public boolean exists() {
    return size(MARKER).isPresent();
  }

  public Resources resources() {
    return new Resources(this);
  }

  public Tables tables() {
    return new Tables(this);
  }

  static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  /** Throws {@link DefinitionException} unless a resource or a table can be called so. */
  public static void requireName(String name) {
    if (!isName(name)) {
      throw new DefinitionException(
          Wording.quote(name)
              + " cannot be a name in a catalog, which holds up to 128 of A-Z a-z 0-9 _ . - and starts with neither . nor -");
    }
  }

  String path(String relative) {
    return folder + "/" + relative;
  }

  /** Empty if the file is not there. */
  OptionalLong size(String relative) {
    try {
      Storage.Entry entry = storage.find(path(relative));
      return entry == null ? OptionalLong.empty() : OptionalLong.of(entry.size());
    } catch (IOException e) {
      throw InputException.at(path(relative), e);
    }
  }

  /** What a folder holds, in order; nothing if it is not there. */
  List<String> names(String relative) {
    return entries(relative).stream().map(Storage.Entry::name).sorted().toList();
  }

  /** The numbers of a folder's files that are called {@code <number><suffix>}. */
  NavigableSet<Integer> numbers(String relative, String suffix) {
    Pattern numbered = Pattern.compile("[1-9]\\d{0,8}" + Pattern.quote(suffix));
    return names(relative).stream()
        .filter(numbered.asMatchPredicate())
        .map(name -> Integer.valueOf(name.substring(0, name.length() - suffix.length())))
        .collect(toCollection(TreeSet::new));
  }

  /** Reads a JSON object; empty if the file is not there. */
  <T> Optional<T> read(String relative, Function<JsonNode, T> reader) {
    if (size(relative).isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = storage.open(path(relative), 0)) {
      return Optional.of(reader.apply(Trees.of(JsonScanner.parse(Slice.of(in.readAllBytes())))));
    } catch (IOException e) {
      throw InputException.at(path(relative), e);
    } catch (BadValueException | IllegalArgumentException e) {
      throw new Damage(path(relative), e);
    }
  }

  /** Stores a JSON object of these fields, unless the name is taken; false if it is. */
  boolean publish(String relative, Json.Content fields) {
    return store(
            out -> {
              out.write((Json.prettyObject(fields) + "\n").getBytes(UTF_8));
              return relative;
            },
            name -> name)
        .isNew();
  }

  /** What a file's writer returned, and whether its name was free. */
  record Publication<T>(T value, boolean isNew) {}

  /** Stores a file under a name that may depend on its content. */
  <T> Publication<T> store(Content<T> content, Function<T, String> name) {
    String unfinished = path(UNFINISHED + "/" + UUID.randomUUID());
    try {
      try {
        T value;
        try (OutputStream out = storage.create(unfinished)) {
          value = content.writeTo(out);
        }
        return new Publication<>(value, storage.publish(unfinished, path(name.apply(value))));
      } finally {
        storage.delete(unfinished);
      }
    } catch (IOException e) {
      throw InputException.at(folder, e);
    }
  }

  void delete(String relative) {
    try {
      storage.delete(path(relative));
    } catch (IOException e) {
      throw InputException.at(path(relative), e);
    }
  }

  /** Deletes what writers left behind when they were killed. */
  void sweep() {
    long before = System.currentTimeMillis() - ABANDONED.toMillis();
    entries(UNFINISHED).stream()
        .filter(entry -> entry.modified() < before)
        .forEach(entry -> delete(UNFINISHED + "/" + entry.name()));
  }

  private List<Storage.Entry> entries(String relative) {
    try {
      return size(relative).isEmpty() ? List.of() : storage.list(path(relative));
    } catch (IOException e) {
      throw InputException.at(path(relative), e);
    }
  }

  /** One of the catalog's own files can be read, and makes no sense. */
  static final class Damage extends InputException {
    private static final long serialVersionUID = 1L;

    Damage(String path, RuntimeException fault) {
      super(path, "is damaged: " + fault.getMessage());
    }
  }
}
