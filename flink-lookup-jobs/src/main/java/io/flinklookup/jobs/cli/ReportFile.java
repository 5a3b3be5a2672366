package io.flinklookup.jobs.cli;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Overlaps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The file that {@code --report} names. It is checked before the run, so that it harms no data. */
final class ReportFile {
  private final Path file;

  /** Throws {@link DefinitionException} if the report could not go there, or should not. */
  ReportFile(Path file, Path jobFile, JobPlan plan) {
    this.file = file;
    try {
      String path = FlinkStorage.canonical(file.toAbsolutePath().toString());
      if (Files.isDirectory(file)) {
        throw refusal("is a folder");
      }
      for (String read : filesRead(jobFile, plan)) {
        if (FlinkStorage.canonical(read).equals(path)) {
          throw refusal("is a file that the job reads");
        }
      }
      Catalog catalog = plan.job().catalog();
      if (catalog != null && path.startsWith(FlinkStorage.canonical(catalog.folder()) + "/")) {
        throw refusal("is inside the catalog");
      }
      for (Located<String> folder : plan.output().folders()) {
        if (Overlaps.showsIn(FlinkStorage.canonical(folder.value()), path)) {
          throw refusal("would pass for a result; start its name with _, or put it elsewhere");
        }
      }
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    } catch (IOException e) {
      throw new DefinitionException(InputException.at("--report " + file, e));
    }
  }

  void write(String report) {
    try {
      Files.writeString(file, report + "\n");
    } catch (IOException e) {
      throw InputException.at("the results were written, but not the report " + file, e);
    }
  }

  private static List<String> filesRead(Path jobFile, JobPlan plan) {
    List<String> paths = new ArrayList<>(List.of(jobFile.toAbsolutePath().toString()));
    for (FileSet files : plan.job().fileSets()) {
      try {
        files.list(new FlinkStorage()).forEach(file -> paths.add(file.path()));
      } catch (InputException nothingToHarm) {
        paths.add(FileSet.resolve(files.base(), files.pattern()));
      }
    }
    return paths;
  }

  private DefinitionException refusal(String why) {
    return new DefinitionException("--report " + file + " " + why);
  }
}
