package io.flinklookup.core.watch;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.read.ReadOptions;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds what is new in watched event files: whole files, and lines that were appended. */
public final class WatchedEvents {
  private static final int VERSION = 1;

  /**
   * What one look at the files found.
   *
   * @param exhausted whether these parts are all that is unread
   * @param position where a new watcher goes on, once these parts are taken care of
   */
  public record Found(List<FilePart> parts, boolean exhausted, Slice position) {}

  private final Storage storage;
  private final ReadOptions reading;
  private final Listings listings;
  private final SparseLog log = new SparseLog();
  private Map<String, Tail> tails = new HashMap<>();
  private List<Tail> missing = new ArrayList<>();

  /** Pass no bytes as the position to start afresh. */
  public WatchedEvents(
      Storage storage, FileSet files, ReadOptions reading, Duration interval, byte[] position)
      throws IOException {
    this.storage = storage;
    this.reading = reading;
    this.listings = new Listings(storage, files, interval);
    if (position.length > 0) {
      DataInput in = Stored.read(VERSION, "watched files", position);
      for (int left = in.readInt(); left > 0; left--) {
        tails.put(in.readUTF(), Tail.read(in));
      }
    }
  }

  public Found poll(long now) throws IOException {
    List<FilePart> parts = new ArrayList<>();
    boolean exhausted = listings.refresh(now);
    if (exhausted) {
      followMoves();
      for (DataFile file : listings.files().values()) {
        try {
          Tail tail = tails.computeIfAbsent(file.name(), unused -> new Tail(file));
          parts.addAll(tail.take(growing(file), listings, now));
          exhausted &= tail.hasTakenAll(file);
        } catch (IOException e) {
          warn(file.name(), e);
          exhausted = false;
        }
      }
    }
    return new Found(parts, exhausted, Slice.of(position()));
  }

  /**
   * Forgets files that are gone or replaced, unless they show under a new name, as a rotated log
   * does.
   */
  private void followMoves() {
    Map<String, Tail> kept = new HashMap<>();
    List<Tail> lost = new ArrayList<>();
    tails.forEach(
        (name, tail) -> {
          DataFile file = listings.files().get(name);
          if (tail.hasBegun() && file != null && goesOn(tail, file, true)) {
            kept.put(name, tail);
          } else if (tail.hasBegun() && tail.wasReadable(this::growing)) {
            lost.add(tail);
          }
        });
    List<DataFile> unknown =
        listings.files().values().stream().filter(file -> !kept.containsKey(file.name())).toList();
    Predicate<Tail> found =
        tail ->
            unknown.stream()
                .filter(file -> !kept.containsKey(file.name()) && goesOn(tail, file, false))
                .findFirst()
                .map(file -> kept.put(file.name(), tail) == null)
                .orElse(false);
    missing.removeIf(found);
    lost.removeIf(found);
    // A file that is renamed while the folder is listed may show under neither name.
    missing = lost;
    tails.forEach(
        (name, tail) -> {
          if (!tail.hasBegun() && listings.files().containsKey(name)) {
            kept.putIfAbsent(name, tail);
          }
        });
    tails = kept;
  }

  private boolean goesOn(Tail tail, DataFile file, boolean ifUnreadable) {
    try {
      return tail.goesOnIn(growing(file));
    } catch (IOException e) {
      warn(file.name(), e);
      return ifUnreadable;
    }
  }

  private GrowingFile growing(DataFile file) {
    return new GrowingFile(storage, file, reading);
  }

  private void warn(String place, IOException cause) {
    log.warn(() -> InputException.at(place, cause).getMessage() + "; trying again");
  }

  private byte[] position() throws IOException {
    return Stored.write(
        VERSION,
        out -> {
          out.writeInt(tails.size());
          for (Map.Entry<String, Tail> tail : tails.entrySet()) {
            out.writeUTF(tail.getKey());
            tail.getValue().write(out);
          }
        });
  }
}
