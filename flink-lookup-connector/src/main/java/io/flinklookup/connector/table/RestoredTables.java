package io.flinklookup.connector.table;

import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * The loaded tables of one subtask. A checkpoint names their copies or versions, and a restore goes
 * back to those.
 */
public final class RestoredTables implements AutoCloseable {
  private final BroadcastState<String, byte[]> files;
  private final boolean reload;
  private final List<SharedTables.Lease> leases = new ArrayList<>();

  /** Pass {@code reload} to use the given tables even where a restored job had others. */
  public RestoredTables(OperatorStateStore store, boolean reload) throws Exception {
    // Broadcast state, so that every subtask gets it at any parallelism.
    this.files =
        store.getBroadcastState(
            new MapStateDescriptor<>(
                "table-files",
                Types.STRING,
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    this.reload = reload;
  }

  /** The tables, by their names. */
  public Map<String, Table<?>> open(List<PinnedTable> tables) throws Exception {
    Map<String, Table<?>> opened = new HashMap<>();
    for (PinnedTable table : tables) {
      opened.put(table.name(), open(table));
    }
    return opened;
  }

  public long bytes() {
    return leases.stream().mapToLong(lease -> lease.table().bytes()).sum();
  }

  public LoadedTable open(PinnedTable table) throws Exception {
    String name = table.name();
    boolean restored = !reload && files.contains(name);
    try {
      leases.add(
          restored ? SharedTables.acquire(table, files.get(name)) : SharedTables.acquire(table));
    } catch (InputException e) {
      throw new SuppressRestartsException(e);
    }
    if (!restored && table.copied()) {
      files.put(name, table.content().identity());
    } else if (!restored) {
      files.remove(name);
    }
    return leases.get(leases.size() - 1).table();
  }

  @Override
  public void close() {
    leases.forEach(SharedTables.Lease::close);
    leases.clear();
  }
}
