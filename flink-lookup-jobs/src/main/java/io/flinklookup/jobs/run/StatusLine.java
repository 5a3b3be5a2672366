package io.flinklookup.jobs.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;

/** The terminal's last line. Whatever else is written to standard error goes above it. */
final class StatusLine implements AutoCloseable {
  private static final String CLEAR_LINE = "\r\u001B[2K";

  private final PrintStream terminal = System.err;
  private final int width;
  private boolean closed;

  StatusLine(int width) {
    this.width = width;
    System.setErr(
        new PrintStream(terminal, true, UTF_8) {
          @Override
          public void println(String text) {
            printAbove(text);
          }
        });
  }

  void printAbove(String text) {
    terminal.println(CLEAR_LINE + text);
  }

  synchronized void draw(String text) {
    if (!closed) {
      terminal.print(CLEAR_LINE + text.substring(0, Math.min(width, text.length())));
      terminal.flush();
    }
  }

  @Override
  public synchronized void close() {
    draw("");
    closed = true;
    System.setErr(terminal);
  }
}
