package io.flinklookup.connector.operator;

import io.flinklookup.core.step.Finding;
import java.io.Serializable;
import java.util.function.Supplier;

/**
 * Sends a step's rejects and misses to side outputs, in the form that suits its events.
 *
 * @param <B> a batch of events
 */
public interface Reporter<B> extends Serializable {
  void reject(B event, Finding finding, SideOutput out);

  void miss(Supplier<Finding> finding, SideOutput out);
}
