package io.flinklookup.core.watch;

import static java.util.stream.Collectors.toSet;

import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.time.Times;
import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the reader of a watched table has dealt with. It is the reader's position. */
final class Ledger {
  private static final int VERSION = 1;

  /**
   * A file as it was when it was last dealt with.
   *
   * @param digest that of its last good reading
   * @param revision that of its rows
   * @param snapshots the times of the snapshots that it has rows of
   * @param refusedFrom from when its refusal makes answers stale; {@link Times#NONE} if it is good
   */
  record Entry(
      DataFile file, Digest digest, long revision, NavigableSet<Long> snapshots, long refusedFrom) {
    boolean isRefused() {
      return refusedFrom != Times.NONE;
    }
  }

  final Map<String, Entry> files = new TreeMap<>();

  /** The snapshots that show. */
  final NavigableMap<Long, Digest> snapshots = new TreeMap<>();

  /**
   * When undated files were refused that have since been replaced. What they held is never known.
   */
  final NavigableSet<Long> gaps = new TreeSet<>();

  final long firstStart;
  long revision;
  boolean loaded;

  Ledger(long firstStart) {
    this.firstStart = firstStart;
  }

  static Ledger read(byte[] position) throws IOException {
    DataInput in = Stored.read(VERSION, "watched tables", position);
    var ledger = new Ledger(in.readLong());
    ledger.revision = in.readLong();
    ledger.loaded = in.readBoolean();
    ledger.gaps.addAll(Stored.readLongs(in));
    for (int left = in.readInt(); left > 0; left--) {
      ledger.add(
          new Entry(
              DataFile.read(in),
              Digest.read(in),
              in.readLong(),
              Stored.readLongs(in),
              in.readLong()));
    }
    Digest.readAll(in, ledger.snapshots);
    return ledger;
  }

  byte[] position() throws IOException {
    return Stored.write(
        VERSION,
        out -> {
          out.writeLong(firstStart);
          out.writeLong(revision);
          out.writeBoolean(loaded);
          Stored.writeLongs(gaps, out);
          out.writeInt(files.size());
          for (Entry entry : files.values()) {
            entry.file().write(out);
            entry.digest().write(out);
            out.writeLong(entry.revision());
            Stored.writeLongs(entry.snapshots(), out);
            out.writeLong(entry.refusedFrom());
          }
          Digest.writeAll(snapshots, out);
        });
  }

  void add(Entry entry) {
    files.put(entry.file().name(), entry);
  }

  boolean knows(DataFile file) {
    Entry entry = files.get(file.name());
    return entry != null && entry.file().equals(file);
  }

  /** What is known of an earlier reading of the file; or an entry with no rows. */
  Entry earlier(DataFile file) {
    return files.getOrDefault(
        file.name(), new Entry(file, Digest.NONE, 0, new TreeSet<>(), Times.NONE));
  }

  NavigableSet<Long> doubts() {
    NavigableSet<Long> doubts = new TreeSet<>(gaps);
    files.values().stream().filter(Entry::isRefused).map(Entry::refusedFrom).forEach(doubts::add);
    return doubts;
  }

  /** Forgets the files that are gone, whose rows stay in the table. */
  void keepOnly(Set<String> names) {
    List<Entry> gone =
        files.values().stream().filter(entry -> !names.contains(entry.file().name())).toList();
    for (Entry entry : gone) {
      files.remove(entry.file().name());
      if (entry.isRefused()) {
        // The rest of its snapshot was kept back for it, and is now to be read again.
        files.values().removeIf(other -> other.snapshots().contains(entry.refusedFrom()));
      }
    }
    if (snapshots.size() > 1) {
      Set<Long> inFiles =
          files.values().stream().flatMap(entry -> entry.snapshots().stream()).collect(toSet());
      snapshots.headMap(snapshots.lastKey()).keySet().retainAll(inFiles);
    }
  }
}
