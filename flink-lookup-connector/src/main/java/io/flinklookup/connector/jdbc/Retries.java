package io.flinklookup.connector.jdbc;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Sits out an outage: tries again, ever more slowly, until the outage has lasted too long. Any
 * thread may use it.
 */
final class Retries {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 1_000;

  interface Attempt<T> {
    T run() throws SQLException, IOException;
  }

  /** The database did not answer for as long as it may be waited for. */
  static final class Outage extends InputException {
    private static final long serialVersionUID = 1L;

    Outage(String message) {
      super(message);
    }
  }

  /** An outage: when it began, and what it last was. */
  private record Failing(long since, long latest, String cause) {}

  private final Database database;
  private final long patienceMillis;
  private final SparseLog log = new SparseLog();
  private final LongAdder failures = new LongAdder();
  private volatile @Nullable Failing failing;

  Retries(Database database, Duration patience) {
    this.database = database;
    this.patienceMillis = patience.toMillis();
  }

  long failures() {
    return failures.sum();
  }

  /** Once the wait has run out, it throws {@link Outage} at once, and tries only now and then. */
  <T> T run(Attempt<T> attempt) {
    Failing known = failing;
    long start = System.currentTimeMillis();
    if (known != null
        && known.latest() - known.since() >= patienceMillis
        && start - known.latest() < LONGEST_PAUSE_MILLIS) {
      throw new Outage(known.cause());
    }
    // A failure of long ago says nothing of the time since.
    long since =
        known != null
                && start - known.latest() <= Math.max(patienceMillis, 2 * LONGEST_PAUSE_MILLIS)
            ? known.since()
            : start;
    for (long pause = 0;
        ;
        pause = Math.max(FIRST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, 2 * pause))) {
      sleep(pause);
      SQLException fault;
      try {
        T result = attempt.run();
        failing = null;

        return result;
      } catch (SQLException e) {
        fault = e;
      } catch (RowLines.Interruption e) {
        fault = e.fault;
      } catch (IOException e) {
        throw InputException.at(database.label(), e);
      }
      failures.increment();
      var now =
          new Failing(
              since,
              System.currentTimeMillis(),
              database.label() + ": " + database.login().describe(fault));
      failing = now;
      if (now.latest() - since >= patienceMillis) {
        throw new Outage(now.cause());
      }
      log.warn(() -> now.cause() + "; trying again");
    }
  }

  private void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Outage(database.label() + ": the wait was interrupted");
    }
  }
}
