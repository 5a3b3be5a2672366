package io.flinklookup.jobs.definition;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.json.FieldPath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the job writes: to a folder of results, or to a topic.
 *
 * @param columns those of CSV files; empty to follow the input's header
 */
public record OutputDefinition(
    @Nullable Located<String> results,
    @Nullable Located<Topic> topic,
    Located<String> rejects,
    @Nullable Located<String> audit,
    OutputFormat format,
    List<Located<FieldPath>> columns) {
  /** The kinds of file that can be written. */
  public enum OutputFormat {
    JSONL,
    CSV
  }

  /** The folders of the rejects and the audit. */
  public List<Located<String>> others() {
    return audit == null ? List.of(rejects) : List.of(rejects, audit);
  }

  public List<Located<String>> folders() {
    return Stream.concat(Stream.ofNullable(results), others().stream()).toList();
  }

  /** The folder that is this job's own, and so holds its checkpoints by default. */
  public Located<String> home() {
    return folders().get(0);
  }
}
