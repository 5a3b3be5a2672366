package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** An engine that can do a scenario's work as a process of its own. */
interface Contestant {
  String name();

  /** Writes the job into the scenario's folder and returns the command that runs it. */
  List<String> prepare(Scenario scenario, Folders folders) throws IOException;

  /** Whether it takes part in this run of the scenario, counted from 1. */
  default boolean enters(Scenario scenario, int run) {
    return true;
  }

  /** Waits until the work is done, and returns the exit code. */
  default int await(Process process, Scenario scenario, Folders folders)
      throws IOException, InterruptedException {
    return process.waitFor();
  }

  /** The command that runs a script through a main class on this JVM's class path. */
  static List<String> java(Class<?> main, Path script, String... jvmOptions) {
    return Jvm.command(List.of(jvmOptions), Jvm.CLASS_PATH, main.getName(), script.toString());
  }
}
