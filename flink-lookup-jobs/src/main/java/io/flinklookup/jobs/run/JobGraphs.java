package io.flinklookup.jobs.run;

import io.flinklookup.connector.operator.BlockReporter;
import io.flinklookup.connector.operator.IntakeFunction;
import io.flinklookup.connector.operator.LoadedLookupFunction;
import io.flinklookup.connector.operator.OutletFunction;
import io.flinklookup.connector.operator.SideOutputs;
import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.connector.sink.PartFiles;
import io.flinklookup.connector.sink.StagedOutput;
import io.flinklookup.connector.source.BlockSource;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.enrich.BlockAccessor;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.plan.JobPlan;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.OutputTag;

/** Translates a plan into Flink's operators. They form one chain, so no event is serialized. */
final class JobGraphs {
  private JobGraphs() {}

  static void build(
      JobPlan plan, List<FilePart> parts, StagedOutput staged, StreamExecutionEnvironment env) {
    OutputDefinition output = plan.output();
    DataStream<Block> files =
        env.fromSource(
                new BlockSource(plan.input(), parts),
                WatermarkStrategy.noWatermarks(),
                "event files")
            .uid("source");
    SingleOutputStreamOperator<Block> events =
        stage(
            files,
            new IntakeFunction(plan.job().onError(), plan.input().storage()),
            IntakeFunction.NAME);
    List<SingleOutputStreamOperator<Block>> stages = new ArrayList<>(List.of(events));
    for (JobPlan.Lookup step : plan.steps()) {
      var lookup =
          new LoadedLookupFunction<>(
              step.table(),
              step.rules(),
              new BlockAccessor(step.fields()),
              new BlockReporter(output.audit() != null));
      events = stage(events, lookup, LoadedLookupFunction.countsOf(step.rules()));
      stages.add(events);
    }
    stage(events, new OutletFunction(), OutletFunction.NAME)
        .sinkTo(PartFiles.ofEvents(staged.stagingOf(output.results().value()), plan.encoder()))
        .name("results")
        .uid("results");
    writeNotices(stages, SideOutputs.REJECTS, staged.stagingOf(output.rejects().value()));
    if (output.audit() != null) {
      writeNotices(stages, SideOutputs.AUDIT, staged.stagingOf(output.audit().value()));
    }
  }

  private static SingleOutputStreamOperator<Block> stage(
      DataStream<Block> events, ProcessFunction<Block, Block> function, String name) {
    return events.process(function, BlockType.INSTANCE).name(name).uid(name);
  }

  /** Each stage has a sink of its own, since a union would break the chain. */
  private static void writeNotices(
      List<SingleOutputStreamOperator<Block>> stages, OutputTag<byte[]> tag, String folder) {
    for (SingleOutputStreamOperator<Block> stage : stages) {
      String name = tag.getId() + " of " + stage.getName();
      stage.getSideOutput(tag).sinkTo(PartFiles.ofNotices(folder)).name(name).uid(name);
    }
  }
}
