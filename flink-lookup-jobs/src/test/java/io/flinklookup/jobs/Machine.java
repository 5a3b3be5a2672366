package io.flinklookup.jobs;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Assumptions;

/** What tests need of the machine that they run on. */
public final class Machine {
  private Machine() {}

  public static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Skips the test with this notice unless what it needs is there. In CI it goes on, and fails. */
  public static void assume(boolean present, String notice) {
    if (!present && System.getenv("CI") == null) {
      System.err.println("Skipped: " + notice);
      Assumptions.abort(notice);
    }
  }
}
