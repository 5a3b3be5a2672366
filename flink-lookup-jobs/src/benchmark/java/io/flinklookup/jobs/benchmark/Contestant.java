package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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

  /** The command that runs a script through a main class on this JVM's class path. */
  static List<String> java(Class<?> main, Path script, String... jvmOptions) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(jvmOptions));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(main.getName(), script.toString()));
    return command;
  }
}
