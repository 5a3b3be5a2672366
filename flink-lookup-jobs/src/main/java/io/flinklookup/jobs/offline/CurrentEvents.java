package io.flinklookup.jobs.offline;

import io.flinklookup.connector.kafka.TopicContent;
import io.flinklookup.connector.source.EventFiles;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.read.BlockReader;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.schema.Typing;
import io.flinklookup.jobs.plan.InputPlan;
import java.util.function.Predicate;

/** The events that a job's input now holds. */
final class CurrentEvents {
  private CurrentEvents() {}

  /**
   * Passes on block after block, typed, for as long as the reader wants more. Each is good until it
   * returns.
   */
  static void read(InputPlan input, Predicate<Block> reader) throws InterruptedException {
    Predicate<Block> stamping =
        block -> {
          if (input.time() == EventTime.Stamp.PROCESSING) {
            block.stamp(System.currentTimeMillis());
          }
          return reader.test(block);
        };
    EventFiles files = input.files();
    if (input.topic() != null) {
      TopicContent.read(input.topic(), files.schema(), stamping);
      return;
    }
    var block = new Block();
    for (DataFile file : files.files()) {
      if (files.watch() != null
          && !new GrowingFile(files.storage(), file, files.reading()).hasFormat()) {
        continue;
      }
      var typing = new Typing(files.schema(), files.reading().formatOf(file) == Format.CSV);
      try (var blocks = new BlockReader(files.storage(), FilePart.whole(file), files.reading())) {
        while (blocks.read(block)) {
          typing.apply(block);
          if (!stamping.test(block)) {
            return;
          }
        }
      }
    }
  }
}
