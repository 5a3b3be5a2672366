package io.flinklookup.core.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.time.Times;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Brings the files that one poll found ready into a table: each whole, or not at all. */
final class TableUpdate implements Closeable {
  private final TableWatch watch;
  private final Ledger ledger;
  private final boolean anyDated;

  /** By name, which is the order of a snapshot's rows. */
  private final Map<String, StagedFile> staged = new TreeMap<>();

  /** What the ledger gets once the rows are sent. */
  private final Map<String, Ledger.Entry> entries = new HashMap<>();

  private final List<TableMessage.Fault> faults = new ArrayList<>();
  private boolean disturbed;

  TableUpdate(TableWatch watch, Ledger ledger, Collection<DataFile> listed) {
    this.watch = watch;
    this.ledger = ledger;
    this.anyDated = listed.stream().anyMatch(watch.table().validity()::isDated);
  }

  /** If a file changes while it is read, nothing is sent or noted, and so all come again. */
  void apply(List<WatchedTable.Arrival> arrivals, TableReader.Output out)
      throws IOException, InterruptedException {
    List<WatchedTable.Arrival> oldestFirst =
        arrivals.stream()
            .sorted(Comparator.comparingLong(arrival -> arrival.file().modified()))
            .toList();
    for (int i = 0; i < oldestFirst.size(); i++) {
      // Undated files that are found together are a nanosecond apart, so that they never mix.
      stage(oldestFirst.get(i).file(), oldestFirst.get(i).seen() + (anyDated ? 0 : i));
    }
    NavigableSet<Long> times = new TreeSet<>();
    staged.values().forEach(file -> times.addAll(file.snapshots().keySet()));
    stageOtherParts(times);
    if (disturbed) {
      return;
    }
    if (watch.isSnapshots()) {
      sendSnapshots(judge(times), out);
    } else {
      for (StagedFile file : staged.values()) {
        file.send(time -> true, out);
      }
    }
    for (TableMessage.Fault fault : faults) {
      out.send(fault);
    }
    for (Ledger.Entry entry : entries.values()) {
      Ledger.Entry old = ledger.files.get(entry.file().name());
      if (old != null && old.isRefused() && !anyDated) {
        ledger.gaps.add(old.refusedFrom());
      }
      ledger.add(entry);
    }
  }

  private void stage(DataFile file, long seen) throws IOException {
    try {
      StagedFile rows =
          StagedFile.read(
              watch.storage(),
              watch.table(),
              watch.columns(),
              file,
              effectiveOf(file, seen),
              ledger.revision,
              watch.isSnapshots() ? null : ledger.earlier(file));
      staged.put(file.name(), rows);
      entries.put(
          file.name(),
          new Ledger.Entry(
              file,
              rows.digest(),
              rows.revision(),
              new TreeSet<>(rows.snapshots().keySet()),
              Times.NONE));
    } catch (InputException e) {
      long date = TableWatch.dateOf(file);
      refuse(
          file,
          date == Times.NONE ? Times.plus(seen, anyDated ? -watch.delayNanos() : 0) : date,
          String.valueOf(e.getMessage()));
    }
    disturbed |= !file.isUnchanged(watch.storage());
  }

  private long effectiveOf(DataFile file, long seen) {
    if (!anyDated) {
      return seen;
    }
    long effective = watch.table().validity().effectiveOf(file);
    if (watch.delay() == null) {
      throw new InputException(file.name(), TableWatch.NEEDS_DELAY);
    }
    return effective;
  }

  private void refuse(DataFile file, long from, String message) {
    faults.add(new TableMessage.Fault(file.name(), message, null));
    entries.put(
        file.name(),
        new Ledger.Entry(
            file,
            ledger.earlier(file).digest(),
            ledger.earlier(file).revision(),
            new TreeSet<>(),
            from));
  }

  private void sendSnapshots(NavigableMap<Long, Digest> accepted, TableReader.Output out)
      throws IOException, InterruptedException {
    if (accepted.isEmpty()) {
      return;
    }
    // If the job fails in what follows, these must be sent again, whatever their files then hold.
    accepted
        .keySet()
        .forEach(
            time ->
                ledger.snapshots.computeIfPresent(
                    time, (unused, old) -> new Digest(old.rows(), ~old.hash())));
    out.commit(ledger.position());
    for (StagedFile file : staged.values()) {
      file.send(accepted::containsKey, out);
    }
    for (long time : accepted.keySet()) {
      out.send(new TableMessage.SnapshotEnd(time, ledger.revision));
    }
    ledger.snapshots.putAll(accepted);
  }

  /** A snapshot is sent whole, so its files that have not changed are read again. */
  private void stageOtherParts(Set<Long> times) throws IOException {
    for (Ledger.Entry entry : ledger.files.values()) {
      if (!entries.containsKey(entry.file().name())
          && (times.contains(entry.refusedFrom())
              || !Collections.disjoint(entry.snapshots(), times))) {
        stage(entry.file(), entry.isRefused() ? entry.refusedFrom() : entry.snapshots().first());
      }
    }
  }

  /** The snapshots that are new, whole, and have not shrunk too much. */
  private NavigableMap<Long, Digest> judge(NavigableSet<Long> times) {
    Map<String, Ledger.Entry> all = new HashMap<>(ledger.files);
    all.putAll(entries);
    Set<Long> broken = all.values().stream().map(Ledger.Entry::refusedFrom).collect(toSet());
    NavigableMap<Long, Digest> showing = new TreeMap<>(ledger.snapshots);
    NavigableMap<Long, Digest> accepted = new TreeMap<>();
    for (long time : times) {
      List<StagedFile> parts =
          staged.values().stream().filter(file -> file.snapshots().containsKey(time)).toList();
      Digest digest =
          parts.stream()
              .map(file -> requireNonNull(file.snapshots().get(time)))
              .reduce(Digest.NONE, Digest::then);
      Map.Entry<Long, Digest> before = showing.floorEntry(time);
      if (broken.contains(time) || (before != null && isRepeat(time, digest, before))) {
        continue;
      }
      if (before != null && digest.hasShrunk(before.getValue(), watch.maxShrink())) {
        DataFile file = parts.get(0).file();
        refuse(file, time, file.name() + ": " + digest.describeShrinking(before.getValue()));
      } else {
        accepted.put(time, digest);
        showing.put(time, digest);
      }
    }
    return accepted;
  }

  /** An undated file that is saved again as it was is nothing new, unless it ends a refusal. */
  private boolean isRepeat(long time, Digest digest, Map.Entry<Long, Digest> before) {
    return digest.equals(before.getValue())
        && (anyDated ? before.getKey() == time : ledger.doubts().ceiling(before.getKey()) == null);
  }

  @Override
  public void close() throws IOException {
    for (StagedFile file : staged.values()) {
      file.close();
    }
  }
}
