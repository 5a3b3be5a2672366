package io.flinklookup.jobs.run;

import io.flinklookup.connector.hold.Waiting;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.plan.JobPlan;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows how far a run has got, and what its events wait for: on a terminal always, in a log now and
 * then.
 */
final class Progress implements AutoCloseable {
  private static final int REFRESH_MILLIS = 200;
  private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(30);

  private final JobPlan plan;
  private final PrintWriter err;
  private final @Nullable StatusLine line;
  private final @Nullable ProgressBar bar;
  private volatile String waiting = "";
  private Instant lastLogged = Instant.now();

  /** Pass 0 columns where there is no terminal. */
  Progress(JobPlan plan, int columns, PrintWriter err) {
    this.plan = plan;
    this.err = err;
    this.line = columns == 0 ? null : new StatusLine(columns - 1);
    this.bar =
        line == null || plan.input().isLive()
            ? null
            : bar(plan.input().files().bytes(), columns - 1, line);
  }

  private ProgressBar bar(long bytes, int width, StatusLine target) {
    return new ProgressBarBuilder()
        .hideEta()
        .setInitialMax(Math.max(1, bytes))
        .setUnit(bytes < 10 << 20 ? " KB" : " MB", bytes < 10 << 20 ? 1 << 10 : 1 << 20)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(REFRESH_MILLIS)
        .continuousUpdate()
        .setConsumer(
            new DelegatingProgressBarConsumer(
                drawn -> target.draw(waiting.isEmpty() ? drawn : waiting), width))
        .build();
  }

  void show(Counts counts) {
    waiting = waiting(counts);
    if (bar != null) {
      // Readers look a little past the end of their part.
      bar.stepTo(Math.min(counts.get(Count.BYTES), bar.getMax()));
      bar.setExtraMessage(Wording.count(counts.get(Count.READ), "event"));
    } else if (line != null) {
      line.draw(
          "read %s, wrote %s%s"
              .formatted(
                  Wording.number(counts.get(Count.READ)),
                  Wording.number(counts.get(Count.WRITTEN)),
                  waiting.isEmpty() ? "" : "; " + waiting));
    } else if (!waiting.isEmpty() && Instant.now().isAfter(lastLogged.plus(BETWEEN_LOG_LINES))) {
      lastLogged = Instant.now();
      err.println(waiting);
    }
  }

  void note(String text) {
    if (line == null) {
      err.println(text);
    } else {
      line.printAbove(text);
    }
  }

  private String waiting(Counts counts) {
    List<String> waits = new ArrayList<>();
    for (JobPlan.Lookup step : plan.liveSteps()) {
      Waiting held = counts.waitingIn(step.name());
      if (held.completeThrough() == Times.NONE) {
        waits.add("waiting for the first load of `" + step.rules().table() + "`");
      } else if (held.events() > 0) {
        waits.add(
            "%s held for `%s`, complete to %s"
                .formatted(
                    Wording.number(held.events()),
                    step.rules().table(),
                    Times.toInstant(held.completeThrough()).truncatedTo(ChronoUnit.SECONDS)));
      }
    }
    for (JobPlan.Dedup step : plan.steps(JobPlan.Dedup.class)) {
      long held = counts.waitingIn(step.name()).events();
      if (held > 0 && plan.input().isLive()) {
        waits.add(
            "%s held by `%s` until later events come".formatted(Wording.number(held), step.name()));
      }
    }
    return String.join("; ", waits);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
    if (line != null) {
      line.close();
    }
  }
}
