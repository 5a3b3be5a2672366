package io.flinklookup.core.watch;

import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.ResourceVersion;
import io.flinklookup.core.catalog.Resources;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.Times;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Polls a resource, and sends each new version whole or not at all. A version's number is the
 * revision of its rows.
 */
final class WatchedResource implements TableReader {
  private static final int VERSION = 1;

  private final ResourceWatch watch;
  private final Resources resources;
  private final SparseLog log = new SparseLog();

  /** The snapshots that show. */
  private final NavigableMap<Long, Digest> snapshots = new TreeMap<>();

  /** The effective times of the versions that were refused, and have not been replaced. */
  private final NavigableSet<Long> doubts = new TreeSet<>();

  private int lastRead;
  private final Pace pace;

  WatchedResource(ResourceWatch watch, byte @Nullable [] position) throws IOException {
    this.watch = watch;
    this.pace = new Pace(watch.interval());
    this.resources = watch.catalog().resources();
    this.lastRead = watch.table().validity().isDatedBySource() ? 0 : watch.first() - 1;
    if (position != null) {
      DataInput in = Stored.read(VERSION, "watched resources", position);
      lastRead = in.readInt();
      doubts.addAll(Stored.readLongs(in));
      Digest.readAll(in, snapshots);
    }
  }

  @Override
  public void poll(Output out) throws IOException, InterruptedException {
    long now = pace.awaitNext();
    NavigableMap<ResourceVersion, Boolean> fresh =
        new TreeMap<>(Comparator.comparingInt(ResourceVersion::number));
    try {
      // This throws if the resource has vanished, which must not pass for a quiet one.
      int latest = resources.resolve(watch.resource(), ResourceName.LATEST);
      Set<Long> later = new HashSet<>();
      for (int number = latest; number > lastRead; number--) {
        resources
            .find(watch.resource(), number)
            .ifPresent(
                version ->
                    fresh.put(
                        version,
                        !later.add(version.effective())
                            && watch.table().validity().isDatedBySource()));
      }
    } catch (InputException e) {
      log.warn(() -> e.getMessage() + "; trying again");
      return;
    }
    for (Map.Entry<ResourceVersion, Boolean> replaced : fresh.entrySet()) {
      if (!replaced.getValue()) {
        read(replaced.getKey(), out);
      }
      lastRead = replaced.getKey().number();
      out.commit(position());
    }
    out.send(
        new TableMessage.Complete(Times.plus(Times.ofMillis(now) - 1, -watch.delay().toNanos())));
    out.commit(position());
  }

  private void read(ResourceVersion version, Output out) throws IOException, InterruptedException {
    Validity validity = watch.table().validity();
    List<StagedFile> staged = new ArrayList<>();
    try {
      if (ResourceWatch.lacksDelay(version, watch.table(), watch.live())) {
        throw new InputException(version.toString(), ResourceWatch.NEEDS_DELAY);
      }
      for (DataFile file : Binding.filesOf(resources, version, watch.path(), validity)) {
        staged.add(
            StagedFile.read(
                watch.catalog().storage(),
                watch.table(),
                watch.columns(),
                file,
                Binding.effectiveOf(version, validity),
                version.number(),
                null));
      }
      send(version, staged, out);
    } catch (InputException e) {
      doubts.add(version.effective());
      out.send(new TableMessage.Fault(version.toString(), String.valueOf(e.getMessage()), null));
    } finally {
      for (StagedFile file : staged) {
        file.close();
      }
    }
    out.send(new TableMessage.Doubts(Key.EMPTY, new TreeSet<>(doubts)));
  }

  private void send(ResourceVersion version, List<StagedFile> staged, Output out)
      throws IOException, InterruptedException {
    NavigableMap<Long, Digest> changed = new TreeMap<>();
    staged.forEach(
        file ->
            file.snapshots().forEach((time, digest) -> changed.merge(time, digest, Digest::then)));
    changed
        .entrySet()
        .removeIf(snapshot -> snapshot.getValue().equals(snapshots.get(snapshot.getKey())));
    NavigableMap<Long, Digest> showing = new TreeMap<>(snapshots);
    changed.forEach(
        (time, digest) -> {
          Map.Entry<Long, Digest> before = showing.floorEntry(time);
          if (before != null && digest.hasShrunk(before.getValue(), watch.live().maxShrink())) {
            throw new InputException(
                version.toString(), digest.describeShrinking(before.getValue()));
          }
          showing.put(time, digest);
        });
    boolean changes = watch.table().validity().history() == History.CHANGES;
    for (StagedFile file : staged) {
      file.send(time -> changes || changed.containsKey(time), out);
    }
    for (long time : changed.keySet()) {
      out.send(new TableMessage.SnapshotEnd(time, version.number()));
    }
    snapshots.putAll(changed);
    // A version that dates its own rows holds the whole history, and so mends every earlier one.
    doubts.removeIf(
        time -> time == version.effective() || !watch.table().validity().isDatedBySource());
  }

  private byte[] position() throws IOException {
    return Stored.write(
        VERSION,
        out -> {
          out.writeInt(lastRead);
          Stored.writeLongs(doubts, out);
          Digest.writeAll(snapshots, out);
        });
  }

  @Override
  public void close() {}
}
