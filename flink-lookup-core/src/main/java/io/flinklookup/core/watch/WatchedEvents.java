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
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what is new in watched event files: whole files, and lines that were appended. */
public final class WatchedEvents {
  private static final int VERSION = 1;

  /** A file that is renamed while its folder is listed may show under neither name. */
  private static final int POLLS_FOR_A_MOVE = 2;

  /** A packed copy is read only once it is whole, some time after its original has gone. */
  private static final int POLLS_FOR_PACKING = 10;

  /**
   * What one look at the files found.
   *
   * @param exhausted whether these parts are all that is unread
   * @param position where a new watcher goes on, once these parts are taken care of
   */
  public record Found(List<FilePart> parts, boolean exhausted, Slice position) {}

  private record Missing(Tail tail, long since) {}

  private final Storage storage;
  private final ReadOptions reading;
  private final Listings listings;
  private final SparseLog log = new SparseLog();
  private final List<Missing> missing = new ArrayList<>();

  /** By path. */
  private Map<String, Tail> tails = new TreeMap<>();

  private long polls;

  /** Pass no bytes as the position to start afresh. */
  public WatchedEvents(
      Storage storage, FileSet files, ReadOptions reading, Duration interval, byte[] position)
      throws IOException {
    this.storage = storage;
    this.reading = reading;
    this.listings = new Listings(storage, files, interval, file -> true);
    if (position.length > 0) {
      DataInput in = Stored.read(VERSION, "watched files", position);
      for (int left = in.readInt(); left > 0; left--) {
        Tail tail = Tail.read(in);
        tails.put(tail.file().path(), tail);
      }
    }
  }

  public Found poll(long now) throws IOException {
    List<FilePart> parts = new ArrayList<>();
    boolean exhausted = listings.refresh(now);
    if (exhausted) {
      polls++;
      for (DataFile file : follow()) {
        try {
          Tail tail = tails.computeIfAbsent(file.path(), unused -> new Tail(file));
          parts.addAll(
              tail.take(growing(file), listings.isOldAtFirst(file), now, () -> originalsOf(file)));
          exhausted &= tail.hasTakenAll(file);
        } catch (IOException e) {
          warn(file.name(), e);
          exhausted = false;
        }
      }
    }
    return new Found(parts, exhausted, position());
  }

  /**
   * The files to read: those that are listed, and those that were, under whatever name they now
   * have.
   */
  private Collection<DataFile> follow() {
    Map<String, DataFile> files = new TreeMap<>();
    listings.files().values().forEach(file -> files.put(file.path(), file));
    Map<String, Tail> kept = new TreeMap<>();
    List<Tail> lost = new ArrayList<>();
    tails.forEach(
        (path, tail) -> {
          DataFile file =
              files.containsKey(path) || !tail.hasBegun() ? files.get(path) : find(tail.file());
          if (file != null && tail.hasBegun() && goesOn(tail, file, true)) {
            keep(tail, file, kept, files);
          } else if (tail.hasBegun() && growing(tail.file()).hasFormat()) {
            missing.add(new Missing(tail, polls));
            lost.add(tail);
          }
        });
    Map<String, List<DataFile>> neighbours = new HashMap<>();
    missing.removeIf(
        gone ->
            polls - gone.since() < POLLS_FOR_A_MOVE
                && findMoved(gone.tail(), kept, files, neighbours));
    missing.removeIf(gone -> polls - gone.since() > POLLS_FOR_PACKING);
    Set<Tail> followed = new HashSet<>(kept.values());
    lost.stream()
        .filter(tail -> !followed.contains(tail) && files.containsKey(tail.file().path()))
        .forEach(
            tail ->
                log.warn(
                    () ->
                        tail.file().name()
                            + " was replaced by other content, which is read from its start"));
    tails.forEach(
        (path, tail) -> {
          if (!tail.hasBegun() && files.containsKey(path)) {
            kept.putIfAbsent(path, tail);
          }
        });
    tails = kept;
    return files.values();
  }

  /** A rotated log may well have left the glob, so all of its folder is searched. */
  private boolean findMoved(
      Tail tail,
      Map<String, Tail> kept,
      Map<String, DataFile> files,
      Map<String, List<DataFile>> neighbours) {
    String path = tail.file().path();
    List<DataFile> beside =
        neighbours.computeIfAbsent(
            path.substring(0, path.lastIndexOf('/')),
            unused -> growing(tail.file()).marks().neighbours());
    Optional<DataFile> moved =
        Stream.concat(
                files.values().stream(),
                beside.stream().filter(file -> !files.containsKey(file.path())))
            .filter(file -> !kept.containsKey(file.path()) && goesOn(tail, file, false))
            .findFirst();
    moved.ifPresent(file -> keep(tail, file, kept, files));
    return moved.isPresent();
  }

  /** A file whose new name tells no format goes by its old one. */
  private void keep(Tail tail, DataFile file, Map<String, Tail> kept, Map<String, DataFile> files) {
    kept.put(file.path(), tail);
    DataFile named = growing(file).hasFormat() ? file : file.named(tail.file().name());
    files.put(file.path(), named);
    tail.movedTo(named);
  }

  /** The files of which this one may be a packed copy. */
  private List<Tail> originalsOf(DataFile packed) {
    return Stream.concat(
            Stream.ofNullable(tails.get(packed.path().replaceFirst("(?i)\\.gz$", ""))),
            missing.stream().map(Missing::tail))
        .toList();
  }

  private @Nullable DataFile find(DataFile file) {
    try {
      Storage.Entry entry = storage.find(file.path());
      return entry == null ? null : DataFile.of(file.path(), file.name(), entry);
    } catch (IOException e) {
      warn(file.name(), e);
      return file;
    }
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

  private Slice position() throws IOException {
    return Slice.of(
        Stored.write(
            VERSION,
            out -> {
              out.writeInt(tails.size());
              for (Tail tail : tails.values()) {
                tail.write(out);
              }
            }));
  }
}
