package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.BlockForm;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.FileContent;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.enrich.BlockAccessor;
import io.flinklookup.core.enrich.Enrichment;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.enrich.Fallback;
import io.flinklookup.core.enrich.KeyFields;
import io.flinklookup.core.enrich.Taken;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.step.OnMiss;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.TimeField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A table for tests: {@code c<n>} has the rate {@code <n>.<day>} from each of ten days on. */
final class Rates {
  static final int CURRENCIES = 50;
  static final LookupRules RULES =
      new LookupRules(
          "rates", "rates", LookupOptions.DEFAULT, OnMiss.REJECT, OnError.REJECT, false);

  private Rates() {}

  static SharedTables.Lease load(Path folder) throws IOException {
    var rows = new StringBuilder("currency,from,rate\n");
    for (int i = 0; i < CURRENCIES * 10; i++) {
      rows.append("c%d,%s,%s\n".formatted(i / 10, day(i % 10), rate(i / 10, i % 10)));
    }
    Files.writeString(folder.resolve("rates.csv"), rows);
    var definition =
        new TableDefinition(
            "rates",
            "rates.csv",
            ReadOptions.DEFAULT,
            null,
            Schema.NONE,
            List.of(FieldPath.of("currency")),
            Matching.PLAIN,
            Validity.of(History.CHANGES, TimeField.iso("from")),
            null);
    var storage = new FlinkStorage();
    return SharedTables.load(
        new FileContent(
            storage,
            definition,
            new FileSet(folder.toString(), "rates.csv").list(storage),
            List.of(FieldPath.of("rate"))));
  }

  static Instant day(int day) {
    return Instant.EPOCH.plus(Duration.ofDays(day));
  }

  static String rate(int currency, int day) {
    return currency + "." + day;
  }

  static LoadedLookupOperator<Block, Block, Block> lookup(
      SharedTables.Lease table, String key, String target) {
    var fields =
        new Enrichment(
            new KeyFields(List.of(FieldPath.of(key))),
            new EventTime.InField(TimeField.iso("time")),
            List.of(new Taken(FieldPath.of(target), new Fallback.None())),
            null,
            false);
    Route route = Route.to(new Route.Stop("rates", new Row.View(), List.of(0)));
    var rules =
        new LookupRules(target, "rates", RULES.options(), RULES.onMiss(), RULES.onError(), false);
    return new LoadedLookupOperator<>(
        List.of(table.pinned()),
        false,
        new StepParts<>(
            rules,
            route,
            new BlockForm(null),
            new BlockAccessor(fields, route),
            new BlockReporter(false)));
  }
}
