package io.flinklookup.jobs.cli;

import io.flinklookup.connector.kafka.KafkaEvents;
import io.flinklookup.connector.sink.PartFiles;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownNameException;
import io.flinklookup.core.yaml.DefinitionException;
import java.io.PrintWriter;
import java.util.List;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.util.SerializedThrowable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the user why a command failed, without Flink's wrappings around the cause. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  private Failures() {}

  /** Returns the exit code. */
  static int report(Throwable error, PrintWriter err) {
    LOG.debug("The command failed", error);
    messages(error).forEach(message -> err.println("error: " + message));
    return error instanceof DefinitionException || error instanceof UnknownNameException
        ? ExitCode.WRONG_CALL
        : ExitCode.FAILED;
  }

  static List<String> messages(Throwable error) {
    if (error instanceof DefinitionException wrong) {
      return wrong.mistakes();
    }
    Throwable root = error;
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      cause = SerializedThrowable.get(cause, Failures.class.getClassLoader());
      if (cause instanceof InputException || cause instanceof PartFiles.WriteFailure) {
        return List.of(String.valueOf(cause.getMessage()));
      }
      root = cause;
    }
    if (String.valueOf(root.getMessage()).contains("failed during stopping")) {
      return List.of(
          "the savepoint was taken, but the job failed as it stopped; nothing is lost, and carrying on commits its last results");
    }
    if (root instanceof OutOfMemoryError) {
      return List.of(
          "out of memory; give Java a larger heap (JAVA_OPTS=-Xmx...), or lower --parallelism");
    }
    if (String.valueOf(root.getMessage()).contains("Cannot map checkpoint/savepoint state")) {
      return List.of(
          "the savepoint holds a step that the job no longer has: one was removed or renamed, or its table or key has changed. Give it its old `name` to carry on. To start such steps afresh, and lose any events that they hold, set `flink: {"
              + StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE.key()
              + ": true}`");
    }
    if (String.valueOf(root.getMessage()).equals("No space left on device")) {
      return List.of(
          "a disk is full: that of the output, of the checkpoints, or of temporary files (JAVA_OPTS=-Djava.io.tmpdir=...)");
    }
    return List.of(KafkaEvents.explain(root).orElse(root + " (FLINK_LOOKUP_LOG=debug shows more)"));
  }
}
