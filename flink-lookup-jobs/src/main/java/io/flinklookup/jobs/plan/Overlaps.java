package io.flinklookup.jobs.plan;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.connector.sink.StagedOutput;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses output folders that would mix with the input, a table, one another, or other files. */
public final class Overlaps {
  private Overlaps() {}

  /** Call it once the job's files have been listed. */
  static void check(JobDefinition job, FileCheck check) {
    OutputDefinition output = job.output();
    if (output == null) {
      return;
    }
    Map<String, SourceDefinition> read = new LinkedHashMap<>();
    if (job.input() != null) {
      read.put("the input", job.input().source());
    }
    job.tables().forEach(entry -> read.put("table `" + entry.table().name() + "`", entry.source()));
    Located<Topic> topic = output.topic();
    read.forEach(
        (name, source) -> {
          if (topic != null
              && source instanceof SourceDefinition.Kafka kafka
              && kafka.topic().isSameAs(topic.value())) {
            check.mistakes().add(topic.place(), "this topic is also " + name + "; choose another");
          }
        });
    List<Located<String>> folders = output.folders();
    for (int i = 0; i < folders.size(); i++) {
      Located<String> folder = folders.get(i);
      try {
        int mistakesBefore = check.mistakes().count();
        String path = FlinkStorage.canonical(folder.value());
        for (Map.Entry<String, SourceDefinition> set : read.entrySet()) {
          if (set.getValue() instanceof SourceDefinition.Files files
              && overlaps(path, files.files(), check.storage())) {
            check
                .mistakes()
                .add(
                    folder.place(),
                    "this folder overlaps " + set.getKey() + "; choose one apart from it");
          }
        }
        if (job.catalog() != null
            && overlaps(path, FlinkStorage.canonical(job.catalog().folder()))) {
          check
              .mistakes()
              .add(folder.place(), "this folder overlaps the catalog; choose one apart from it");
        }
        for (Located<String> other : folders.subList(0, i)) {
          String otherPath = FlinkStorage.canonical(other.value());
          if (showsIn(path, otherPath) || showsIn(otherPath, path)) {
            check
                .mistakes()
                .add(
                    folder.place(),
                    "this folder overlaps another of the output; choose one apart, or start its name with _");
          }
        }
        if (check.mistakes().count() == mistakesBefore) {
          requireUsable(path, check);
        }
      } catch (InputException e) {
        check.refuse(folder.place(), e);
      } catch (IOException e) {
        check.refuse(folder.place(), InputException.at(folder.value(), e));
      }
    }
  }

  private static void requireUsable(String folder, FileCheck check) throws IOException {
    for (DataFile file : check.listed()) {
      if (below(folder, FlinkStorage.canonical(file.path())).isPresent()) {
        throw new InputException(
            file.name(),
            "is read by the job, and a link puts it in this folder; choose one apart from it");
      }
    }
    StagedOutput.requireUsable(folder);
  }

  private static boolean overlaps(String folder, FileSet set, Storage storage) {
    try {
      String root = FlinkStorage.canonical(FileSet.resolve(set.base(), set.root(storage)));
      Optional<String> below = below(root, folder);
      return below(folder, root).isPresent()
          || (below.isPresent()
              && (set.wouldHold(storage, below.get() + "part-00000.jsonl")
                  || set.wouldHold(storage, below.get() + "part-00000.csv")));
    } catch (IOException | InputException reportedWhenListed) {
      return false;
    }
  }

  private static boolean overlaps(String one, String other) {
    return below(one, other).isPresent() || below(other, one).isPresent();
  }

  /** Whether one canonical path is, or lies below, the other under a name that is not hidden. */
  public static boolean showsIn(String outer, String inner) {
    return below(outer, inner).filter(rest -> !FileSet.isHidden(rest)).isPresent();
  }

  /**
   * The way from a folder to a path at or below it: empty text, or a text that ends with a slash.
   */
  private static Optional<String> below(String folder, String path) {
    String prefix = folder.endsWith("/") ? folder : folder + "/";
    return (path + "/").startsWith(prefix)
        ? Optional.of((path + "/").substring(prefix.length()))
        : Optional.empty();
  }
}
