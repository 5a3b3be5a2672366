package io.flinklookup.connector.operator;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.serial.TallySerializer;
import io.flinklookup.core.step.Tally;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.jspecify.annotations.Nullable;

/** A subtask's counts, kept in its checkpoints. */
public final class StoredTally implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Tally tally = new Tally();
  private transient @Nullable ListState<byte[]> stored;

  private transient boolean restored;

  /** The name of the accumulator that holds the step's counts. */
  public static String nameOf(String step) {
    return "step " + step;
  }

  /** Whether this subtask got counts from a checkpoint. */
  public boolean wasRestored() {
    return restored;
  }

  /** Has the counts reach the client, as the accumulator of this name. */
  public void publish(String name, RuntimeContext context) {
    context.addAccumulator(name, new TallyAccumulator(tally));
  }

  public Tally tally() {
    return tally;
  }

  public void restore(OperatorStateStore store) throws Exception {
    stored = store.getListState(new ListStateDescriptor<>("tally", byte[].class));
    for (byte[] bytes : stored.get()) {
      restored = true;
      tally.add(
          SimpleVersionedSerialization.readVersionAndDeSerialize(new TallySerializer(), bytes));
    }
  }

  public void save() throws Exception {
    requireNonNull(stored)
        .update(
            List.of(
                SimpleVersionedSerialization.writeVersionAndSerialize(
                    new TallySerializer(), tally)));
  }
}
