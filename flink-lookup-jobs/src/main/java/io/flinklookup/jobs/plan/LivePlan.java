package io.flinklookup.jobs.plan;

import io.flinklookup.connector.live.LiveRules;
import io.flinklookup.connector.source.TableSource;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Sha256;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.definition.TableEntry;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A live table, and the settings that it gives each step's operator.
 *
 * @param asFound each column that a step takes, as the source spells it
 */
record LivePlan(TableEntry entry, LiveDefinition live, Map<FieldPath, FieldPath> asFound) {
  static LivePlan of(
      TableEntry entry, LiveDefinition live, List<FieldPath> columns, FileCheck check) {
    List<FieldPath> found = LiveSample.columnsAsFound(entry, live, columns, check);
    Map<FieldPath, FieldPath> asFound = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      asFound.put(columns.get(i), found.get(i));
    }
    return new LivePlan(entry, live, asFound);
  }

  /** Pass the columns that the step takes, and the time at which the job is made. */
  JobPlan.Live bind(
      LookupRules step, List<FieldPath> columns, InputPlan input, long start, boolean offline) {
    TableDefinition table = entry.table();
    LiveSource source = LiveSource.of(entry, columns, start, offline);
    long ahead = step.options().reach();
    return new JobPlan.Live(
        new TableSource(
            source.readers(),
            step.step(),
            shape(columns),
            input.isLive() ? null : end(step, input, start, source)),
        new LiveRules(
            table.name(),
            table.validity().history(),
            table.matching(),
            source.rows(),
            live.maxWait().plus(source.lag()).plusNanos(ahead),
            live.stale(),
            input.isLive() ? live.retention() : null,
            HeldEvents.DEFAULT_HEAP_BYTES),
        source.rows(),
        live.keyed());
  }

  /**
   * Events are no younger than their files. A table that would take longer than max-wait to get
   * there is not waited for.
   */
  private TableSource.End end(LookupRules step, InputPlan input, long start, LiveSource source) {
    long written =
        Times.ofMillis(
            input.files().files().stream().mapToLong(DataFile::modified).max().orElse(0));
    long through;
    if (step.options().time() instanceof LookupTime.Fixed fixed) {
      through = fixed.instant();
    } else if (step.options().time() instanceof LookupTime.Newest) {
      through = start;
    } else {
      through = Times.plus(Math.min(start, written), step.options().offset());
    }
    through =
        step.options().direction() == Direction.BACKWARD
            ? through
            : step.options().lastInstantNeeded(through);
    Instant due = Times.toInstant(through).plus(source.delay());
    Instant limit = Times.toInstant(start).plus(live.maxWait());
    return new TableSource.End(
        through, due.isAfter(limit) ? 0 : limit.plus(source.lag()).toEpochMilli());
  }

  /** All that the stored rows depend on. */
  private String shape(List<FieldPath> columns) {
    TableDefinition table = entry.table();
    return "source: %s, key: %s, take: %s, history: %s by %s, types: %s, placement: %s"
            .formatted(
                table.source(),
                table.key(),
                columns,
                Wording.label(table.validity().history()),
                table.validity().fields(),
                table.schema().columns().stream()
                    .map(column -> column.path() + " " + Wording.label(column.type()))
                    .toList(),
                live.keyed() ? "keyed" : "broadcast")
        + (table.unfold() == null ? "" : ", unfold: " + Sha256.of(table.unfold()))
        + (table.matching().isPlain() ? "" : ", " + table.matching())
        + (table.reading().map() == null ? "" : ", " + table.reading().map());
  }
}
