package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.flink.table.api.TableEnvironment;

/** The timed process of {@link FlinkSql}: runs one SQL file on an embedded Flink. */
public final class FlinkSqlProcess {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "parallelism.default", "2",
          "state.backend.type", "hashmap",
          "pipeline.object-reuse", "true",
          "table.local-time-zone", "UTC");

  private FlinkSqlProcess() {}

  public static void main(String[] args)
      throws IOException, ExecutionException, InterruptedException {
    TableEnvironment tables = TableEnvironment.create(Jvm.onLoopback(SETTINGS));
    for (String statement : Files.readString(Path.of(args[0])).split(";\n", -1)) {
      if (!statement.isBlank()) {
        tables.executeSql(statement).await();
      }
    }
    // The output is committed; waiting for the cluster's threads would only add to its time.
    System.exit(0);
  }
}
