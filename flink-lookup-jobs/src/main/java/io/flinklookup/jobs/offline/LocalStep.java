package io.flinklookup.jobs.offline;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.jdbc.Fetchers;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.dedup.SampleDedup;
import io.flinklookup.core.enrich.BlockAccessor;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.jq.JqStep;
import io.flinklookup.core.jq.LookupFunctions;
import io.flinklookup.core.live.CurrentRows;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.step.StepOutput;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.trace.Trace;
import io.flinklookup.jobs.plan.JobPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.jspecify.annotations.Nullable;

/** A step that runs in this thread, with the code that its operator runs. */
final class LocalStep implements AutoCloseable {
  /**
   * What became of some events.
   *
   * @param rejected duplicates included
   * @param lookups for a lookup step, one for each event that it got
   */
  record Result(Block passed, List<Rejected> rejected, List<Lookup> lookups) {}

  record Lookup(Outcome outcome, Supplier<Trace> trace) {}

  record Rejected(Position position, Rejection why) {}

  private final BiConsumer<Block, Gathering> work;

  private final Runnable closing;

  private LocalStep(BiConsumer<Block, Gathering> work, Runnable closing) {
    this.work = work;
    this.closing = closing;
  }

  @Override
  public void close() {
    closing.run();
  }

  /** A live table is read as it now stands. */
  static LocalStep of(JobPlan plan, JobPlan.Step step, Consumer<String> warnings) {
    var lines = new LineNumbers(plan.input().files().storage());
    if (step instanceof JobPlan.Jq jq) {
      Map<String, LookupFunctions.Named> tables = new HashMap<>();
      for (PinnedTable table : jq.tables()) {
        TableDefinition definition = table.content().definition();
        tables.put(
            definition.name(),
            new LookupFunctions.Named(
                loaded(plan, definition.name()), definition.keyParts(), table.content().columns()));
      }
      return new LocalStep(
          new JqStep(jq.rules(), plan.input().time(), tables, new Tally(), lines)::run, () -> {});
    }
    if (step instanceof JobPlan.Dedup dedup) {
      return new LocalStep((events, out) -> removeDuplicates(dedup, events, out), () -> {});
    }
    var lookup = (JobPlan.Lookup) step;
    Map<String, Table<?>> tables = new HashMap<>();
    lookup.loaded().stream()
        .map(table -> table.name())
        .forEach(name -> tables.put(name, loaded(plan, name)));
    JobPlan.Live live = lookup.live();
    if (live != null) {
      tables.put(
          live.rules().table(),
          CurrentRows.read(
              plan.job().table(live.rules().table()).orElseThrow().table(),
              live.source().readers(),
              live.rows(),
              warnings));
    }
    var fetchers =
        new Fetchers(
            lookup.route(),
            tables,
            lookup.asked(),
            lookup.rules().options(),
            new UnregisteredMetricsGroup());
    var work =
        new LookupStep<>(
            lookup.rules(), new BlockAccessor(lookup.fields(), lookup.route()), new Tally(), lines);
    return new LocalStep(
        (events, out) -> {
          Fetchers.Round round = fetchers.round();
          var asked = work.ask(events, round.search());
          round.settle(asked::askAgain);
          for (int i = 0; i < events.size(); i++) {
            int event = i;
            out.lookups.add(
                new Lookup(
                    asked.answer(i).outcome(),
                    () ->
                        Trace.of(
                            lookup.route(),
                            round,
                            asked.key(event),
                            asked.answer(event),
                            lookup.rules().options(),
                            asked.time(event),
                            timeSource(lookup.fields().time()))));
          }
          work.finish(asked, round.search(), out);
        },
        fetchers::close);
  }

  /** The events stay as they are. */
  Result run(Block events) {
    var out = new Gathering();
    work.accept(events.copy(), out);
    out.filler.finish();
    return new Result(out.passed, out.rejected, out.lookups);
  }

  private static void removeDuplicates(JobPlan.Dedup step, Block events, Gathering out) {
    SampleDedup.judge(step.rules(), step.events(), events)
        .forEach(
            (index, verdict) -> {
              out.rejected.add(new Rejected(events.position(index), verdict));
              events.remove(index);
            });
    events.compact();
    out.accept(events);
  }

  private static String timeSource(@Nullable EventTime time) {
    return time instanceof EventTime.InField stated
        ? "the field `" + stated.field().field() + "`"
        : time == EventTime.Stamp.PROCESSING ? "the clock" : "the time at which it was received";
  }

  private static LoadedTable loaded(JobPlan plan, String name) {
    return requireNonNull(plan.tables().get(name)).table();
  }

  private static final class Gathering implements JqStep.Output, StepOutput<Block, Block> {
    final Block passed = new Block();
    final BlockFiller filler = new BlockFiller(passed);
    final List<Rejected> rejected = new ArrayList<>();
    final List<Lookup> lookups = new ArrayList<>();

    @Override
    public void accept(Block events) {
      filler.addAll(events);
    }

    @Override
    public void reject(Block alone, Rejection why) {
      rejected.add(new Rejected(alone.position(0), why));
    }

    @Override
    public void reject(Block alone, Finding finding) {
      reject(alone, (Rejection) finding);
    }

    @Override
    public void turnTo(Block events, int index) {}

    @Override
    public void audit(Supplier<Finding> miss) {}
  }
}
