package io.flinklookup.jobs.benchmark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A digest of every field of every row in a folder of JSON Lines. It disregards what engines may
 * fairly differ in: the order of rows and fields, null against absent, and how numbers are spelled.
 */
record Checksum(long rows, long hash) {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER).build();

  static Checksum ofFolder(Path folder) throws IOException {
    return results(folder).parallelStream()
        .map(Checksum::ofFile)
        .reduce(new Checksum(0, 0), (a, b) -> new Checksum(a.rows + b.rows, a.hash + b.hash));
  }

  static List<Path> results(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Checksum::isResult).toList();
    }
  }

  @Override
  public String toString() {
    return "%,d rows, checksum %016x".formatted(rows, hash);
  }

  private static boolean isResult(Path file) {
    String name = file.getFileName().toString();
    return !name.startsWith("_") && !name.startsWith(".");
  }

  private static Checksum ofFile(Path file) {
    long rows = 0;
    long hash = 0;
    try (JsonParser json = JSON.createParser(file.toFile())) {
      while (json.nextToken() != null) {
        rows++;
        hash += value(json);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the output " + file, e);
    }
    return new Checksum(rows, hash);
  }

  private static long value(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> object(json);
      case VALUE_STRING -> text(json);
      // Every generated number fits a double exactly or is the shortest spelling of one.
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          mix(Double.doubleToLongBits(json.getDoubleValue()));
      default -> throw new IOException("No scenario writes " + json.currentToken());
    };
  }

  /** The sum ignores field order; mixing it keeps rows from trading fields unnoticed. */
  private static long object(JsonParser json) throws IOException {
    long sum = 0;
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      long name = mix(json.currentName().hashCode());
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        sum += mix(name + value(json));
      }
    }
    return mix(sum);
  }

  /** FNV-1a, on the parser's own buffer. */
  private static long text(JsonParser json) throws IOException {
    char[] chars = json.getTextCharacters();
    int end = json.getTextOffset() + json.getTextLength();
    long hash = 0xcbf29ce484222325L;
    for (int i = json.getTextOffset(); i < end; i++) {
      hash = (hash ^ chars[i]) * 0x100000001b3L;
    }
    return hash;
  }

  /** The finalizer of SplitMix64. */
  private static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
