package io.flinklookup.core.problem;

import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the first few warnings, and after them one every ten seconds. */
public final class SparseLog implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(SparseLog.class);
  private static final int FIRST_FEW = 3;
  private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private int allowed = FIRST_FEW;
  private long lastLogged;

  public void warn(Supplier<?> warning) {
    tick();
    warnIfDue(warning);
  }

  /** Reads the clock. Called once a batch, it spares each of the batch's warnings that. */
  public void tick() {
    if (allowed == 0 && System.nanoTime() - lastLogged >= PAUSE_NANOS) {
      allowed = 1;
    }
  }

  /** As {@link #warn}, by the clock of the last {@link #tick}. */
  public void warnIfDue(Supplier<?> warning) {
    if (allowed > 0) {
      allowed--;
      lastLogged = System.nanoTime();
      LOG.warn("{}", warning.get());
    }
  }
}
