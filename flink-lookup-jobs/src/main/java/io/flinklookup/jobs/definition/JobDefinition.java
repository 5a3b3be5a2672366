package io.flinklookup.jobs.definition;

import io.flinklookup.core.step.OnError;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job file. While the file has mistakes, the parts that they spoil are left out.
 *
 * @param flink Flink's own options
 */
public record JobDefinition(
    String name,
    List<TableEntry> tables,
    @Nullable InputDefinition input,
    List<LookupDefinition> steps,
    @Nullable OutputDefinition output,
    OnError onError,
    Map<String, String> flink) {}
