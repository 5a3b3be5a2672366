package io.flinklookup.connector.table;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.loaded.LoadReport;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.util.InstantiationUtil;

/**
 * The loaded tables of this process. All slots share one copy of each, and so does the client of an
 * embedded cluster. Tables load one at a time, so that each knows how much heap the others left.
 */
public final class SharedTables {
  /** The rest of the heap is for events, Flink and the garbage collector. */
  private static final double SHARE_OF_HEAP = 0.6;

  private static final Map<Long, Held> HELD = new HashMap<>();

  private SharedTables() {}

  private static final class Held {
    final LoadedTable table;

    /** The serialized contents that are known to give it. */
    final Set<Slice> contents = new HashSet<>();

    int leases;

    Held(LoadedTable table) {
      this.table = table;
    }
  }

  /** Keeps a table in memory until it is closed, which must happen once. */
  public record Lease(PinnedTable pinned, LoadedTable table, LoadReport report)
      implements AutoCloseable {
    @Override
    public void close() {
      release(pinned.fingerprint());
    }
  }

  /** The bytes of heap that a further table may take. */
  public static synchronized long budget() {
    long inUse = HELD.values().stream().mapToLong(held -> held.table.bytes()).sum();
    return (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP) - inUse;
  }

  /** Reads the table as it now is, and pins that. */
  public static synchronized Lease load(TableContent content) {
    LoadedTable table = content.load(budget());
    var pinned = new PinnedTable(content, table.fingerprint(), false);
    return lease(
        pinned,
        HELD.computeIfAbsent(pinned.fingerprint(), unused -> new Held(table)),
        table.report());
  }

  /** The pinned table, loaded if this process does not hold it yet. */
  public static synchronized Lease acquire(PinnedTable pinned) {
    Held held = HELD.get(pinned.fingerprint());
    if (held != null) {
      return lease(pinned, held, held.table.report());
    }
    Lease found = pinned.content().mayChange() ? share(pinned.content()) : load(pinned.content());
    if (!pinned.content().mayChange() && found.pinned().fingerprint() != pinned.fingerprint()) {
      found.close();
      TableDefinition table = pinned.content().definition();
      throw new InputException(
          table.source(),
          "table `"
              + table.name()
              + "` has changed since the job was submitted; submit the job again");
    }
    return found;
  }

  /** The table over the data that a checkpoint names, which may be older than the pinned data. */
  public static synchronized Lease acquire(PinnedTable pinned, byte[] identity) throws IOException {
    TableContent current = pinned.content();
    if (Arrays.equals(identity, current.identity())) {
      return acquire(pinned);
    }
    return share(
        TableContent.restore(
            current.definition(),
            current.columns(),
            identity,
            current instanceof CatalogContent stored ? stored.table().binding().catalog() : null,
            TableCopies.of(pinned)));
  }

  /**
   * The table, which the client did not load. It is loaded unless this process holds the very same
   * content.
   */
  public static synchronized Lease share(TableContent content) {
    Slice serialized;
    try {
      serialized = Slice.of(InstantiationUtil.serializeObject(content));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (Map.Entry<Long, Held> held : HELD.entrySet()) {
      if (held.getValue().contents.contains(serialized)) {
        return acquire(new PinnedTable(content, held.getKey(), true));
      }
    }
    Lease found = load(content);
    requireNonNull(HELD.get(found.pinned().fingerprint())).contents.add(serialized);
    return found;
  }

  private static Lease lease(PinnedTable pinned, Held held, LoadReport report) {
    held.leases++;
    return new Lease(pinned, held.table, report);
  }

  private static synchronized void release(long fingerprint) {
    HELD.computeIfPresent(fingerprint, (unused, held) -> --held.leases == 0 ? null : held);
  }
}
