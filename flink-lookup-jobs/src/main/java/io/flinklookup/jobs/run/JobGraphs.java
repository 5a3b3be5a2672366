package io.flinklookup.jobs.run;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.batch.BlockForm;
import io.flinklookup.connector.dedup.DedupGraphs;
import io.flinklookup.connector.dedup.DedupParts;
import io.flinklookup.connector.kafka.KafkaEvents;
import io.flinklookup.connector.kafka.KafkaResults;
import io.flinklookup.connector.live.BlockLookups;
import io.flinklookup.connector.live.LiveLookup;
import io.flinklookup.connector.operator.BlockReporter;
import io.flinklookup.connector.operator.IntakeFunction;
import io.flinklookup.connector.operator.JqFunction;
import io.flinklookup.connector.operator.LookupOperators;
import io.flinklookup.connector.operator.OutletFunction;
import io.flinklookup.connector.operator.SideOutputs;
import io.flinklookup.connector.operator.StepParts;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.operator.TableIntakeFunction;
import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.connector.sink.OutputFolders;
import io.flinklookup.connector.sink.PartFiles;
import io.flinklookup.connector.source.BlockSource;
import io.flinklookup.connector.source.PausingSource;
import io.flinklookup.connector.storage.SharedPaths;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.enrich.BlockAccessor;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.plan.InputPlan;
import io.flinklookup.jobs.plan.JobPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.OutputTag;

/**
 * Translates a plan into Flink's operators. With loaded tables they form one chain, so no event is
 * serialized.
 */
final class JobGraphs {
  private final JobPlan plan;
  private final OutputDefinition output;
  private final OutputFolders folders;
  private final StreamExecutionEnvironment env;

  JobGraphs(JobPlan plan, OutputFolders folders, StreamExecutionEnvironment env) {
    this.plan = plan;
    this.output = plan.output();
    this.folders = folders;
    this.env = env;
  }

  void build(List<FilePart> parts, boolean reloadTables) {
    InputPlan input = plan.input();
    DataStream<Block> source =
        input.topic() == null
            ? env.fromSource(
                    new PausingSource<>(new BlockSource(input.files(), parts), plan.start()),
                    WatermarkStrategy.noWatermarks(),
                    "event files",
                    BlockType.INSTANCE)
                .uid("source")
            : KafkaEvents.read(
                env, input.topic(), input.files().schema(), input.watermarks(), plan.start());
    SingleOutputStreamOperator<Block> events =
        stage(
            source,
            new IntakeFunction(
                plan.job().onError(),
                input.files().storage(),
                input.time() == EventTime.Stamp.PROCESSING),
            IntakeFunction.NAME);
    writeRejects(events, IntakeFunction.NAME);
    for (JobPlan.Step step : plan.steps()) {
      String name = StoredTally.nameOf(step.name());
      events = add(step, name, events, reloadTables);
      writeRejects(events, name);
      if (output.audit() != null && !(step instanceof JobPlan.Jq)) {
        writeNotices(events, name, SideOutputs.AUDIT, output.audit());
      }
    }
    writeResults(
        stage(
            events,
            new OutletFunction(new SharedPaths(pathsRead(), folders.markers())),
            OutletFunction.NAME));
  }

  /** Those of the input, the watched tables and the catalog. A loaded table fails by itself. */
  private List<String> pathsRead() {
    Storage storage = plan.input().files().storage();
    List<SourceDefinition> sources =
        new ArrayList<>(List.of(requireNonNull(plan.job().input()).source()));
    plan.job().tables().stream()
        .filter(table -> table.live() != null)
        .forEach(table -> sources.add(table.source()));
    List<String> paths = new ArrayList<>();
    for (SourceDefinition source : sources) {
      try {
        String path =
            source instanceof SourceDefinition.Files files
                ? FileSet.resolve(files.files().base(), files.files().root(storage))
                : source instanceof SourceDefinition.Resource resource
                    ? resource.catalog().folder()
                    : null;
        if (path != null && storage.find(path) != null) {
          paths.add(path);
        }
      } catch (IOException e) {
        throw InputException.at(source.label(), e);
      }
    }
    return paths;
  }

  private SingleOutputStreamOperator<Block> add(
      JobPlan.Step step, String name, DataStream<Block> events, boolean reloadTables) {
    if (step instanceof JobPlan.Jq jq) {
      return stage(
          events, new JqFunction(jq.rules(), plan.input().time(), jq.tables(), reloadTables), name);
    }
    if (step instanceof JobPlan.Dedup dedup) {
      return DedupGraphs.add(
          events,
          new DedupParts<>(
              dedup.rules(),
              dedup.events().key().toString(),
              new BlockForm(plan.input().watermarks()),
              dedup.events(),
              new DedupParts.Notifying(output.audit() != null),
              HeldEvents.DEFAULT_HEAP_BYTES),
          name);
    }
    var lookup = (JobPlan.Lookup) step;
    JobPlan.Live live = lookup.live();
    return live == null
        ? events
            .transform(
                name,
                BlockType.INSTANCE,
                LookupOperators.of(lookup.loaded(), lookup.asked(), reloadTables, parts(lookup)))
            .uid(name)
        : lookUpLive(events, lookup, live, reloadTables);
  }

  private SingleOutputStreamOperator<Block> lookUpLive(
      DataStream<Block> events, JobPlan.Lookup step, JobPlan.Live table, boolean reloadTables) {
    String name = TableIntakeFunction.nameOf(step.name());
    SingleOutputStreamOperator<byte[]> messages =
        env.fromSource(
                table.source(), WatermarkStrategy.noWatermarks(), "table " + step.rules().table())
            .uid("source of " + name)
            .forceNonParallel()
            .process(
                new TableIntakeFunction(step.rules()),
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO)
            .name(name)
            .uid(name)
            .forceNonParallel();
    writeRejects(messages, name).setParallelism(1);
    return BlockLookups.add(
        events,
        messages,
        new LiveLookup<>(parts(step), table.rules(), plan.start(), step.loaded(), reloadTables),
        table.keyed());
  }

  private StepParts<Block, Block, Block> parts(JobPlan.Lookup step) {
    return new StepParts<>(
        step.rules(),
        step.route(),
        new BlockForm(plan.input().watermarks()),
        new BlockAccessor(step.fields(), step.route()),
        new BlockReporter(output.audit() != null));
  }

  private void writeResults(DataStream<Block> events) {
    if (output.topic() != null) {
      KafkaResults.write(
          events, output.topic().value(), plan.job().name() + " " + Recovery.of(output).home());
    } else {
      events
          .sinkTo(PartFiles.ofEvents(folders.targetOf(output.home().value()), plan.encoder()))
          .name("results")
          .uid("results");
    }
  }

  private static SingleOutputStreamOperator<Block> stage(
      DataStream<Block> events, ProcessFunction<Block, Block> function, String name) {
    return events.process(function, BlockType.INSTANCE).name(name).uid(name);
  }

  private DataStreamSink<byte[]> writeRejects(SingleOutputStreamOperator<?> stage, String name) {
    return writeNotices(stage, name, SideOutputs.REJECTS, output.rejects());
  }

  /** Each stage has a sink of its own, since a union would break the chain. */
  private DataStreamSink<byte[]> writeNotices(
      SingleOutputStreamOperator<?> stage,
      String stageName,
      OutputTag<byte[]> tag,
      Located<String> folder) {
    String name = tag.getId() + " of " + stageName;
    return stage
        .getSideOutput(tag)
        .sinkTo(PartFiles.ofNotices(folders.targetOf(folder.value())))
        .name(name)
        .uid(name);
  }
}
