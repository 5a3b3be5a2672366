package io.flinklookup.connector.operator;

import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupRules;
import java.io.Serializable;
import java.util.function.Supplier;

/**
 * Sends a step's rejects, misses and late rows to side outputs, in the form that suits its events.
 *
 * @param <B> a batch of events
 */
public interface Reporter<B> extends Serializable {
  void reject(B event, Finding finding, SideOutput out);

  void miss(Supplier<Finding> finding, SideOutput out);

  void late(LookupRules rules, LateRow row, SideOutput out);
}
