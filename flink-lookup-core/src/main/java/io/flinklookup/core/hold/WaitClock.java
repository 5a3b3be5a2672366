package io.flinklookup.core.hold;

/**
 * Says when held events have waited long enough. The first load does not count: the clock starts
 * with the table's first progress, and starts again for as long as the table is catching up with
 * the job's start. Times are milliseconds of the wall clock.
 */
public final class WaitClock {
  /** Arrivals are rounded up to a tick, so a wait is longer than asked by at most two of these. */
  private static final int TICKS_A_WAIT = 16;

  private static final long SHORTEST_TICK = 50;
  private static final long LONGEST_TICK = 5_000;

  private final long patience;
  private long runningSince = Long.MAX_VALUE;

  /** Pass {@link Long#MAX_VALUE} to wait for ever. */
  public WaitClock(long patience) {
    this.patience = patience;
  }

  public long tick() {
    return Math.min(LONGEST_TICK, Math.max(SHORTEST_TICK, patience / TICKS_A_WAIT));
  }

  public void tableAdvanced(long now, boolean catchingUp) {
    if (catchingUp || runningSince == Long.MAX_VALUE) {
      runningSince = now;
    }
  }

  public long arrival(long now) {
    return runningSince == Long.MAX_VALUE || patience == Long.MAX_VALUE
        ? 0
        : (now / tick() + 1) * tick();
  }

  /** Events that arrived by this time have waited long enough; negative if none has. */
  public long overdue(long now) {
    return now - runningSince >= patience ? now - patience : -1;
  }
}
