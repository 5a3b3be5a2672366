package io.flinklookup.core.watch;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.ResourceVersion;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table that follows the uploads of a resource.
 *
 * @param first the version at which it starts; one whose versions are snapshots reads the earlier
 *     ones too
 * @param columns the only ones whose values are kept
 */
public record ResourceWatch(
    Catalog catalog,
    String resource,
    @Nullable String path,
    int first,
    TableDefinition table,
    List<FieldPath> columns,
    Duration interval,
    LiveDefinition live)
    implements TableReader.Factory {
  public static final String NEEDS_DELAY =
      "a watched resource whose versions are uploaded with --effective needs `delay`: how long after that time a version may still arrive";

  @Override
  public TableReader open(byte @Nullable [] position) throws IOException {
    return new WatchedResource(this, position);
  }

  public Duration delay() {
    return Objects.requireNonNullElse(live.delay(), LiveDefinition.DEFAULT_DELAY);
  }

  public static boolean lacksDelay(
      ResourceVersion version, TableDefinition table, LiveDefinition live) {
    return live.delay() == null && version.dated() && table.validity().isDatedBySource();
  }
}
