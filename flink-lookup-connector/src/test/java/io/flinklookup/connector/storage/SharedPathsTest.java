package io.flinklookup.connector.storage;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.problem.InputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SharedPathsTest {
  @Test
  void anOutputThatATaskManagerDoesNotShareFailsEveryAttempt(@TempDir Path folder) {
    var paths = new SharedPaths(List.of(), List.of(folder + "/_staging-1/_claim"));

    assertThatThrownBy(() -> paths.requireReached(3))
        .isInstanceOf(InputException.OutOfReach.class)
        .hasMessage(folder + ": no such file or folder");
  }

  @Test
  void anInputMayBeAwayAtARestart(@TempDir Path folder) {
    var paths = new SharedPaths(List.of(folder + "/log.jsonl"), List.of());

    assertThatThrownBy(() -> paths.requireReached(0))
        .hasRootCauseInstanceOf(InputException.OutOfReach.class);
    assertThatCode(() -> paths.requireReached(1)).doesNotThrowAnyException();
  }
}
