package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one scenario: the contestants take turns, so a slow spell of the machine hits them all. */
final class Race {
  /** A contestant crashed or gave other rows, so its time means nothing. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    Failure(String message) {
      super(message);
    }
  }

  private record Answer(String contestant, Checksum checksum) {}

  private final Scenario scenario;
  private final Folders folders;
  private @Nullable Answer firstAnswer;

  Race(Scenario scenario, Folders folders) {
    this.scenario = scenario;
    this.folders = folders;
  }

  /** Returns the seconds of each run, by the name of the contestant. */
  Map<String, List<Double>> run(List<Contestant> contestants, int runs)
      throws IOException, InterruptedException, Failure {
    for (DataFile input : scenario.inputs()) {
      input.generateIfAbsent(folders.data());
    }
    var times = new LinkedHashMap<String, List<Double>>();
    for (int run = 1; run <= runs; run++) {
      for (Contestant contestant : contestants) {
        if (contestant.enters(scenario, run)) {
          levelTheField();
          double seconds = time(contestant);
          var answer = new Answer(contestant.name(), Checksum.ofFolder(folders.output()));
          System.err.printf(
              "%s, run %d: %s %.1f s, %s%n",
              scenario.name(), run, contestant.name(), seconds, answer.checksum());
          check(answer);
          folders.deleteOutput();
          times.computeIfAbsent(contestant.name(), name -> new ArrayList<>()).add(seconds);
        }
      }
    }
    return times;
  }

  /** Nobody pays for flushing another's output, or for being the first to read the input. */
  private void levelTheField() throws IOException, InterruptedException {
    folders.deleteOutput();
    new ProcessBuilder("sync").inheritIO().start().waitFor();
    for (DataFile input : scenario.inputs()) {
      input.loadIntoPageCache(folders.data());
    }
  }

  private double time(Contestant contestant) throws IOException, InterruptedException, Failure {
    Path log = folders.jobs().resolve(contestant.name().replace(' ', '-') + ".log");
    var process =
        new ProcessBuilder(contestant.prepare(scenario, folders))
            .directory(folders.jobs().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    long start = System.nanoTime();
    int exitCode = process.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (exitCode != 0) {
      throw new Failure(
          "%s exited with code %d. See %s".formatted(contestant.name(), exitCode, log));
    }
    return seconds;
  }

  private void check(Answer answer) throws Failure {
    if (firstAnswer == null) {
      firstAnswer = answer;
    }
    int events = scenario.events().events();
    if (answer.checksum().rows() != events) {
      throw wrong(answer, "there are %,d events".formatted(events));
    }
    if (!answer.checksum().equals(firstAnswer.checksum())) {
      throw wrong(answer, firstAnswer.contestant() + " wrote " + firstAnswer.checksum());
    }
  }

  private Failure wrong(Answer answer, String expected) {
    return new Failure(
        "%s wrote %s, but %s. Its output is kept in %s"
            .formatted(answer.contestant(), answer.checksum(), expected, folders.output()));
  }
}
