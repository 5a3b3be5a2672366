package io.flinklookup.connector.live;

import io.flinklookup.core.live.Ties;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.table.History;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a lookup waits for a live table, and what the table keeps.
 *
 * @param patience how long an event waits in all; null for as long as it takes
 * @param stale whether an event that has waited that long gets the best known answer
 * @param retention null to keep all history
 * @param heapBytes what held events may take in one subtask before they go to disk
 */
public record LiveRules(
    String table,
    History history,
    Matching matching,
    Ties ties,
    @Nullable Duration patience,
    boolean stale,
    @Nullable Duration retention,
    long heapBytes)
    implements Serializable {}
