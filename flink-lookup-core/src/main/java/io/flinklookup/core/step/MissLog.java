package io.flinklookup.core.step;

import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the first few misses, and after them one every ten seconds. */
final class MissLog implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(MissLog.class);
  private static final int FIRST_FEW = 3;
  private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private int allowed = FIRST_FEW;
  private long lastLogged;

  /** Called once a batch, so that a miss need not read the clock. */
  void tick() {
    if (allowed == 0 && System.nanoTime() - lastLogged >= PAUSE_NANOS) {
      allowed = 1;
    }
  }

  void log(Supplier<Finding> miss) {
    if (allowed > 0) {
      allowed--;
      lastLogged = System.nanoTime();
      LOG.warn("{}", miss.get());
    }
  }
}
