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
    boolean exhausted = listings.refresh(now) && followMoves();
    if (exhausted) {
      for (DataFile file : listings.files().values()) {
        try {
          Tail tail = tails.computeIfAbsent(file.name(), unused -> new Tail(file));
          parts.addAll(tail.take(growing(file), listings, now));
          exhausted &= tail.isExhausted();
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
  private boolean followMoves() {
    Map<String, Tail> kept = new HashMap<>();
    List<Tail> lost = new ArrayList<>();
    try {
      for (Map.Entry<String, Tail> tail : tails.entrySet()) {
        DataFile file = listings.files().get(tail.getKey());
        if (file != null && tail.getValue().goesOnIn(growing(file))) {
          kept.put(file.name(), tail.getValue());
        } else if (tail.getValue().hasBegun()) {
          lost.add(tail.getValue());
        }
      }
      List<DataFile> unknown =
          listings.files().values().stream()
              .filter(file -> !kept.containsKey(file.name()))
              .toList();
      for (Tail tail : lost) {
        for (DataFile file : unknown) {
          if (!kept.containsKey(file.name()) && tail.goesOnIn(growing(file))) {
            kept.put(file.name(), tail);
            break;
          }
        }
      }
    } catch (IOException e) {
      warn("the input", e);
      return false;
    }
    tails = kept;
    return true;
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
