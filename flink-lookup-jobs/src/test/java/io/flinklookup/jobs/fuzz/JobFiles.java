package io.flinklookup.jobs.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Any text is a job, or has mistakes that say where they are. */
public final class JobFiles {
  private static final Path FILE = Path.of(System.getProperty("java.io.tmpdir"), "job.yaml");

  private JobFiles() {}

  public static void fuzzerTestOneInput(byte[] text) throws IOException {
    Files.write(FILE, text);
    try {
      var mistakes = new Mistakes();
      JobDefinition job = JobFile.read(FILE, Map.of("STAFF_PASSWORD", "x"), mistakes);
      mistakes.requireNone();
      assertThat(job.input()).isNotNull();
      assertThat(job.output()).isNotNull();
    } catch (DefinitionException e) {
      assertThat(e.mistakes()).isNotEmpty().allMatch(mistake -> mistake.startsWith(FILE + ":"));
    }
  }
}
