package io.flinklookup.jobs.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

final class EmbeddedClusterIT {
  private static final String LISTENING = "0A";

  @Test
  @EnabledOnOs(OS.LINUX)
  void listensOnLoopbackOnly() throws Exception {
    try (var cluster = new EmbeddedCluster(new Configuration(), 1, false)) {
      cluster.environment().setParallelism(1).fromSequence(1, 1).sinkTo(new DiscardingSink<>());
      cluster.submit(cluster.environment().getStreamGraph()).getJobExecutionResult().get();
      // The kernel writes 127.0.0.1 backwards in hexadecimal, plain or mapped into IPv6.
      assertThat(listeningAddresses())
          .isNotEmpty()
          .allMatch(address -> address.matches("(0{16}FFFF0000)?0100007F:.*"));
    }
  }

  private static List<String> listeningAddresses() throws IOException {
    Set<String> ours = new HashSet<>();
    for (File descriptor : new File("/proc/self/fd").listFiles()) {

      try {
        ours.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (NoSuchFileException closedMeanwhile) {
        // It was the listing's own descriptor.
      }
    }
    List<String> sockets = new ArrayList<>();
    for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
      sockets.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
    }
    return sockets.stream()
        .map(line -> line.strip().split("\\s+", -1))
        .filter(
            socket -> socket[3].equals(LISTENING) && ours.contains("socket:[" + socket[9] + "]"))
        .map(socket -> socket[1])
        .toList();
  }
}
