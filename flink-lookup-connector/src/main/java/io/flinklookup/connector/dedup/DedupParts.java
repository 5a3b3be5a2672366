package io.flinklookup.connector.dedup;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.connector.operator.SideOutput;
import io.flinklookup.connector.operator.SideOutputs;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.dedup.DedupEvents;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.dedup.Verdict;
import java.io.Serializable;

/**
 * A dedup step, for events of any type.
 *
 * @param keyName says what the key is made of, where that can be said; a restore must find it the
 *     same
 * @param <I> a record of the events' stream, and of the output
 * @param <B> a batch of events
 */
public record DedupParts<I, B>(
    DedupRules rules,
    String keyName,
    EventForm<I, B> form,
    DedupEvents<B, I> events,
    Reports<B> reports,
    long heapBytes)
    implements Serializable {
  /**
   * Sends the events that do not pass to side outputs, in the form that suits them.
   *
   * @param <B> a batch of events
   */
  public interface Reports<B> extends Serializable {
    void reject(B alone, Verdict verdict, SideOutput out);

    boolean wantsDuplicates();

    void duplicate(B alone, Verdict verdict, SideOutput out);
  }

  /** To a job's {@link SideOutputs}. */
  public record Notifying(boolean wantsDuplicates) implements Reports<Block> {
    @Override
    public void reject(Block alone, Verdict verdict, SideOutput out) {
      SideOutputs.reject(alone, verdict, out);
    }

    @Override
    public void duplicate(Block alone, Verdict verdict, SideOutput out) {
      out.emit(SideOutputs.AUDIT, verdict.notice().json().copy());
    }
  }
}
