package io.flinklookup.connector.datastream;

import static io.flinklookup.connector.datastream.Entry.row;
import static io.flinklookup.connector.datastream.LiveJob.Idle.IDLE;
import static io.flinklookup.connector.datastream.LiveJob.watermark;

import io.flinklookup.connector.datastream.StreamTable.Placement;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.History;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.configuration.MemorySize;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Timelines of waiting, lateness and recovery, in both placements. */
@ParameterizedClass
@EnumSource(Placement.class)
final class WaitingIT {
  private final Placement placement;
  private LiveJob job;

  WaitingIT(Placement placement) {
    this.placement = placement;
  }

  @BeforeEach
  void open(@TempDir Path folder) {
    job = new LiveJob(folder);
  }

  @AfterEach
  void close() {
    job.close();
  }

  @Test
  void anEventWaitsForItsTimeBlocksNoOtherAndHoldsTheWatermark() throws Exception {
    job.start(placement, 2, null);
    job.events(probe("o7", 101), probe("o7", 20), probe("unknown", 30), watermark(500));
    job.table(row("o7", 0, "open"), IDLE);
    job.expectNothing();
    job.table(watermark(50));
    job.expect("o7=open @20", "unknown=not-found @30");
    job.table(row("o7", 100, "paid"), watermark(100));
    job.expectNothing();
    job.table(watermark(101));
    job.expect("o7=paid @101");
    job.expectNothing();
    job.events(probe("o7", 60));
    job.expect("o7=open @60 behind");
  }

  @Test
  void aFinishedTableAndIdleEventsDoNotEndTime() throws Exception {
    job.finite = List.of(row("A", 0, "1"));
    job.start(placement, 2, null);
    job.events(probe("A", 10), watermark(10), IDLE);
    job.expect("A=1 @10");
    job.expectNothing();
    job.events(probe("A", 20));
    job.expect("A=1 @20");
  }

  @Test
  void aFutureOffsetWaitsForMarkers() throws Exception {
    job.table = table -> table.completeThrough(Entry::marker);
    job.lookup = lookup -> lookup.offset(Duration.ofSeconds(5));
    job.start(placement, 2, null);
    job.events(probe("a", 10));
    job.table(row("a", 0, "1"), watermark(99), Entry.of(Entry.Kind.MARKER, 14));
    job.expectNothing();
    job.table(row("a", 15, "2"), Entry.of(Entry.Kind.MARKER, 15));
    job.expect("a=2 @10");
  }

  @Test
  void aQuietTableStallsNothing() throws Exception {
    job.lookup = lookup -> lookup.maxWait(Duration.ofMillis(200), Lookup.OnTimeout.STALE);
    job.start(placement, 2, null);
    job.table(row("EUR", 0, "1.10"), watermark(0));
    job.events(probe("EUR", 10), probe("EUR", 20));
    job.expect("EUR=1.10 stale @10", "EUR=1.10 stale @20");
  }

  @Test
  void theWaitStartsAfterTheFirstLoadAndEndsInAReject() throws Exception {
    job.lookup = lookup -> lookup.maxWait(Duration.ZERO, Lookup.OnTimeout.REJECT);
    job.start(placement, 2, null);
    job.table(row("u1", 0, "Sales"));
    job.events(probe("u2", 0), probe("u2", 9));
    Thread.sleep(300);
    job.expectNothing();
    job.table(row("u2", 0, "Legal"), watermark(0));
    job.expect("u2=Legal @0", "u2 rejected incomplete @9");
  }

  @Test
  void aSnapshotShowsAllAtOnceAndABrokenOneNever() throws Exception {
    job.history = History.SNAPSHOTS;
    job.start(placement, 3, null);
    job.table(
        row("a", 0, "1"),
        row("b", 0, "2"),
        Entry.of(Entry.Kind.SNAPSHOT_END, 0),
        row("a", 50, "broken"),
        watermark(200));
    job.events(probe("a", 49), probe("a", 60), probe("b", 150));
    job.expect("a=1 @49");
    job.expectNothing();
    job.table(row("a", 100, "3"), Entry.of(Entry.Kind.SNAPSHOT_END, 100));
    job.expect("a=1 @60", "b=not-found @150");
  }

  @Test
  void aLateRowIsReportedOnceAndApplied() throws Exception {
    job.start(placement, 2, null);
    job.table(row("EUR", 0, "1.10"), watermark(60), row("EUR", 50, "1.15"));
    job.expect("late EUR 50 to 60");
    job.expectNothing();
    job.events(probe("EUR", 60));
    job.expect("EUR=1.15 @60");
  }

  @Test
  void anEventOlderThanTheRetentionIsExpiredAndNeverWrong() throws Exception {
    job.table = table -> table.retention(Duration.ofSeconds(50));
    job.lookup = lookup -> lookup.maxWait(Duration.ofMillis(500), Lookup.OnTimeout.REJECT);
    job.start(placement, 2, null);
    job.table(row("EUR", 0, "1.10"), row("EUR", 100, "1.20"), row("h1", 0, "Oslo"), watermark(200));
    job.events(watermark(200));
    job.expectNothing();
    // Several ticks of the clock on which history is forgotten.
    Thread.sleep(1_000);
    job.events(probe("EUR", 50), probe("EUR", 150), probe("h1", 150));
    job.expect("EUR rejected expired @50 behind", "EUR=1.20 @150 behind", "h1=Oslo @150 behind");
  }

  @Test
  void heldEventsSurviveSavepointsAtOtherParallelisms() throws Exception {
    job.lookup = lookup -> lookup.heldHeap(MemorySize.parse("1kb"));
    job.start(placement, 2, null);
    job.table(new Entry(Entry.Kind.ROW, "u1", 0, null, "Legal", 8), watermark(1));
    job.events(IntStream.range(0, 100).mapToObj(i -> probe("k" + i, 10 + i)).toArray());
    job.start(placement, 3, job.stop(false));
    job.table(new Entry(Entry.Kind.ROW, "u1", 0, null, "Sales", 7));
    job.events(probe("u1", 1));
    job.expect("u1=Legal @1");
    job.start(placement, 1, job.stop(false));
    job.table(IntStream.range(0, 100).mapToObj(i -> row("k" + i, 5, "v" + i)).toArray());
    job.table(watermark(200));
    job.expect(
        IntStream.range(0, 100)
            .mapToObj(i -> "k" + i + "=v" + i + " @" + (10 + i))
            .toArray(String[]::new));
    job.expectNothing();
  }

  /**
   * With {@code -Dsavepoints.to=FOLDER} it first writes one there, to be a new format's fixture.
   */
  @Test
  void aReleasedSavepointCarriesOn() throws Exception {
    Path savepoint =
        Path.of(
                System.getProperty("savepoints.to", "src/test/fixtures/savepoints-1"),
                Wording.label(placement))
            .toAbsolutePath();
    if (System.getProperty("savepoints.to") != null) {
      job.start(placement, 2, null);
      job.table(row("a", 0, "1"), watermark(5));
      job.events(probe("a", 10));
      FileUtils.copyDirectory(new File(URI.create(job.stop(false))), savepoint.toFile());
    }

    job.start(placement, 3, savepoint.toUri().toString());
    job.expectNothing();
    job.table(watermark(20));

    job.expect("a=1 @10");
  }

  @Test
  void drainingNeverPassesForACompleteTable() throws Exception {
    job.start(placement, 2, null);
    job.table(row("a", 0, "1"), watermark(5));
    job.events(probe("a", 10));
    job.stop(true);
    job.expect("a rejected incomplete @10");
  }

  private static Probe probe(String key, long time) {
    return new Probe(0, key, time);
  }
}
