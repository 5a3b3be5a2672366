package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.offline.Preview;
import io.flinklookup.jobs.report.PreviewReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description = "Takes a few events through a job's steps, with no cluster and no output.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class PreviewCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "The job file.")
  private Path file;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Converters.Limit.class,
      description = "How many of the input's first events to take. Default: 10.")
  private int limit = 10;

  @Option(
      names = "--event",
      paramLabel = "JSON",
      description = "An event to take in their place. It may be repeated.")
  private List<String> events = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "FIELD",
      split = ",",
      description = "The fields to show. Default: all.")
  private List<String> columns = new ArrayList<>();

  @Option(names = "--trace", description = "Show how each lookup went, and what would mend a miss.")
  private boolean trace;

  @Mixin private Printer out;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var mistakes = new Mistakes();
    JobDefinition job = JobFile.read(file, System.getenv(), mistakes);
    try (Preview preview =
        events.isEmpty()
            ? Preview.of(job, mistakes, limit, trace, out::warn)
            : Preview.ofGiven(
                job,
                mistakes,
                events.stream()
                    .map(event -> event.replaceAll("[\r\n]", " "))
                    .collect(joining("\n")),
                trace,
                out::warn)) {
      var report =
          new PreviewReport(preview.stories(), columns.stream().map(FieldPath::of).toList());
      out.print(report::writeFields, report.lines());
    }
    return ExitCode.DONE;
  }
}
