package io.flinklookup.jobs.definition;

import io.flinklookup.core.json.FieldPath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the job writes.
 *
 * @param columns those of CSV files; empty to follow the input's header
 */
public record OutputDefinition(
    Located<String> results,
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
    return Stream.concat(Stream.of(results), others().stream()).toList();
  }
}
