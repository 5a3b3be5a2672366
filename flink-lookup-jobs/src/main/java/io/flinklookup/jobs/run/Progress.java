package io.flinklookup.jobs.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.step.Count;
import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar on the terminal's last line. Whatever else is written to standard error goes above it. */
final class Progress implements AutoCloseable {
  private static final String CLEAR_LINE = "\r\u001B[2K";
  private static final int REFRESH_MILLIS = 200;

  private final PrintStream terminal = System.err;
  private final ProgressBar bar;
  private boolean closed;

  Progress(long bytes, int columns) {
    bar =
        new ProgressBarBuilder()
            .hideEta()
            .setInitialMax(Math.max(1, bytes))
            .setUnit(bytes < 10 << 20 ? " KB" : " MB", bytes < 10 << 20 ? 1 << 10 : 1 << 20)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REFRESH_MILLIS)
            .continuousUpdate()
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, columns - 1))
            .build();
    System.setErr(
        new PrintStream(terminal, true, UTF_8) {
          @Override
          public void println(String line) {
            terminal.println(CLEAR_LINE + line);
          }
        });
  }

  void show(Counts counts) {
    // Readers look a little past the end of their part.
    bar.stepTo(Math.min(counts.get(Count.BYTES), bar.getMax()));
    bar.setExtraMessage(Wording.count(counts.get(Count.READ), "event"));
  }

  private synchronized void draw(String line) {
    if (!closed) {
      terminal.print(CLEAR_LINE + line);
      terminal.flush();
    }
  }

  @Override
  public void close() {
    bar.close();
    synchronized (this) {
      draw("");
      closed = true;
    }
    System.setErr(terminal);
  }
}
