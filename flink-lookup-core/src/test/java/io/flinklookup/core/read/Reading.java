package io.flinklookup.core.read;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.file.MemoryStorage;
import io.flinklookup.core.file.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads files to a list of {@code line record} and {@code line ! cause}, in source order. */
final class Reading {
  final MemoryStorage storage = new MemoryStorage();
  final List<Unreadable> unreadable = new ArrayList<>();
  private final LineNumbers lineNumbers = new LineNumbers(storage);
  private final ReadOptions options;

  Reading(ReadOptions options) {
    this.options = options;
  }

  static List<String> of(String name, String text, String... named) {
    var reading = new Reading(ReadOptions.DEFAULT.naming(List.of(named)));
    return reading.all(FilePart.whole(reading.storage.put(name, text)));
  }

  List<String> all(FilePart part) {
    List<String> found = new ArrayList<>();
    var block = new Block();
    try (var reader = new BlockReader(storage, part, options)) {
      while (reader.read(block)) {
        found.addAll(describe(block));
      }
    }
    return found;
  }

  /** With a new reader for each block, as after a failure. */
  List<String> resuming(FilePart whole) {
    List<String> found = new ArrayList<>();
    var block = new Block();
    for (FilePart rest = whole; ; ) {
      try (var reader = new BlockReader(storage, rest, options)) {
        if (!reader.read(block)) {
          return found;
        }
        found.addAll(describe(block));
        rest = reader.rest();
      }
    }
  }

  private Collection<String> describe(Block block) {
    Map<Position, String> found = new TreeMap<>();
    for (int i = 0; i < block.size(); i++) {
      found.put(block.position(i), line(block.position(i)) + " " + block.json(i));
    }
    block
        .unreadable()
        .forEach(bad -> found.put(bad.position(), line(bad.position()) + " ! " + bad.cause()));
    unreadable.addAll(block.unreadable());
    return found.values();
  }

  private String line(Position position) {
    return lineNumbers.describe(position).replaceFirst(".*:", "");
  }
}
