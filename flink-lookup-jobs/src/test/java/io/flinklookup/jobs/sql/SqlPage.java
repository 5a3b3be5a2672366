package io.flinklookup.jobs.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The statements of the docs' SQL page, and what it says that they give. */
public record SqlPage(List<Example> examples) {
  /** The rows are those of its last statement; null if the page shows none. */
  public record Example(String script, List<String> rows) {}

  /** Copies the page's data to the folder, and points the statements at it. */
  public static SqlPage in(Path folder) throws IOException {
    for (String name : List.of("orders.jsonl", "prices.csv", "stores.csv")) {
      Files.copy(Path.of("../docs/examples/orders", name), folder.resolve(name));
    }
    return new SqlPage(
        Pattern.compile("```sql\n(.*?)```(\n\n```text\n(.*?)```)?", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/sql.md")))
            .results()
            .map(
                found ->
                    new Example(
                        found.group(1).replace("/data/", folder + "/"),
                        found.group(3) == null ? null : found.group(3).lines().toList()))
            .toList());
  }
}
