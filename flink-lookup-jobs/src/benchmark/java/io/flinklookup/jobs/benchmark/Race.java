package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.producer.ProducerRecord;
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
  private Folders folders;
  private @Nullable Answer firstAnswer;

  Race(Scenario scenario, Folders folders) {
    this.scenario = scenario;
    this.folders = folders;
  }

  /** Returns the seconds of each run, by the name of the contestant. */
  Map<String, List<Double>> run(List<Contestant> contestants, int runs) throws Exception {
    for (DataFile input : scenario.inputs()) {
      input.generateIfAbsent(folders.data());
    }
    if (!scenario.readsKafka()) {
      return takeTurns(contestants, runs);
    }
    Path logs = Files.createTempDirectory(folders.jobs(), "kafka");
    try (var broker = new Broker(logs)) {
      fill(broker);
      folders = folders.with(broker);
      return takeTurns(contestants, runs);
    } finally {
      FileUtils.deleteDirectory(logs.toFile());
    }
  }

  private void fill(Broker broker) throws Exception {
    broker.create("events", 2);
    try (var producer = broker.producer(Map.of("batch.size", "200000", "linger.ms", "50"));
        Stream<String> lines = Files.lines(scenario.events().in(folders.data()))) {
      // A record that is lost shows in the count of the results.
      lines.forEach(
          line -> {
            var unused = producer.send(new ProducerRecord<>("events", line));
          });
    }
  }

  private Map<String, List<Double>> takeTurns(List<Contestant> contestants, int runs)
      throws IOException, InterruptedException, Failure {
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
    int exitCode = contestant.await(process.start(), scenario, folders);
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
    if (scenario.last().keepsEveryEvent() && answer.checksum().rows() != events) {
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
