package io.flinklookup.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.kafka.KafkaTable;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.watch.ResourceWatch;
import io.flinklookup.core.watch.TableWatch;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.time.Duration;
import java.util.List;

/**
 * How a live table's source is followed.
 *
 * @param lag how far behind the clock the table is known to be complete, when all is well
 */
public record LiveSource(
    TableReader.Factory readers, SourcedRows rows, Duration delay, Duration lag) {
  /** Nobody should wait a whole interval to learn that a file has settled. */
  private static final Duration OFFLINE_INTERVAL = Duration.ofMillis(50);

  /**
   * Pass the time at which the job is made, and whether the source is only read to its present end.
   */
  public static LiveSource of(
      TableEntry entry, List<FieldPath> columns, long start, boolean offline) {
    LiveDefinition live = requireNonNull(entry.live());
    TableDefinition table = entry.table();
    var rows =
        new SourcedRows(table.duplicates(), entry.source() instanceof SourceDefinition.Resource);
    Duration delay = live.delayOrZero();
    if (entry.source() instanceof SourceDefinition.Files files) {
      Duration interval = offline ? OFFLINE_INTERVAL : requireNonNull(files.watch());
      // A file is found at the next poll, and read at the one after.
      return new LiveSource(
          new TableWatch(
              new FlinkStorage(),
              files.files(),
              table,
              columns,
              interval,
              live.delay(),
              live.maxShrink(),
              start),
          rows,
          delay,
          delay.plus(interval.multipliedBy(2)));
    }
    if (entry.source() instanceof SourceDefinition.Resource resource) {
      ResourceName name = resource.name();
      var watch =
          new ResourceWatch(
              resource.catalog(),
              name.name(),
              name.path(),
              resource.catalog().resources().resolve(name.name(), name.version()),
              table,
              columns,
              requireNonNull(resource.watch()),
              live);
      return new LiveSource(watch, rows, watch.delay(), watch.delay().plus(watch.interval()));
    }
    return new LiveSource(
        new KafkaTable(((SourceDefinition.Kafka) entry.source()).topic(), table, columns, delay),
        rows,
        delay,
        delay);
  }
}
