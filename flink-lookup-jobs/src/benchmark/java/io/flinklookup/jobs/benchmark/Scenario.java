package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.benchmark.EventFile.Layout;
import java.util.ArrayList;
import java.util.List;

/** One piece of work that every contestant must do. Each differs from {@code main} in one way. */
record Scenario(String name, EventFile events, List<Step> steps, LastStep last) {
  static final String MAIN = "main";
  static final String TINY = "tiny";

  private static final int PRODUCTS = 100_000;
  private static final int FEW_PRODUCTS = 100;
  private static final int FEW_EVENTS = 1_000;

  /** A lookup at the event's time that takes all of a table's columns. */
  record Step(TableFile table, String keyPath, Misses misses, Placement placement) {
    Step(TableFile table, String keyPath, Misses misses) {
      this(table, keyPath, misses, Placement.LOADED);
    }

    Step(TableFile table, Misses misses) {
      this(table, table.key(), misses);
    }

    Step in(Placement place) {
      return new Step(table, keyPath, misses, place);
    }
  }

  /** Where flink-lookup keeps the table. All but the first watch its file. */
  enum Placement {
    LOADED,
    BROADCAST,
    KEYED
  }

  enum Misses {
    WARN,
    COUNT,
    FALL_BACK
  }

  static List<Scenario> all(int events) {
    var flat = new EventFile(Layout.FLAT, events, PRODUCTS);
    var nested = new EventFile(Layout.NESTED, events, PRODUCTS);
    var products = new Step(productsMissing(0), Misses.WARN);
    var fewProducts = new Step(TableFile.products(0, FEW_PRODUCTS), Misses.WARN);
    var customers = new Step(TableFile.customers(), Misses.WARN);
    var suppliers = new Step(TableFile.suppliers(), Misses.WARN);
    return List.of(
        of(MAIN, flat, products),
        of("nested", nested, new Step(products.table(), Layout.NESTED.productPath, Misses.WARN)),
        of("fallback", flat, new Step(productsMissing(10), Misses.FALL_BACK)),
        of("steps", flat, products, customers, suppliers),
        of("csv", new EventFile(Layout.CSV, events, PRODUCTS), products),
        of("misses", flat, new Step(productsMissing(80), Misses.COUNT)),
        of("small-table", new EventFile(Layout.FLAT, events, FEW_PRODUCTS), fewProducts),
        of(TINY, new EventFile(Layout.FLAT, FEW_EVENTS, FEW_PRODUCTS), fewProducts));
  }

  /** Other shapes of data, and the other kinds of step and table. */
  static List<Scenario> shapes(int events) {
    var flat = new EventFile(Layout.FLAT, events, PRODUCTS);
    var products = new Step(productsMissing(0), Misses.COUNT);
    return List.of(
        of("wide", new EventFile(Layout.WIDE, Math.max(1, events / 10), PRODUCTS), products),
        keyed("long-keys", events, TableFile.products(PRODUCTS, 10, Keys.LONG)),
        keyed("non-ascii", events, TableFile.products(PRODUCTS, 10, Keys.NON_ASCII)),
        of("hot-key", new EventFile(Layout.FLAT, events, 1), products),
        keyed("versions", events, TableFile.products(1, 100_000, Keys.SHORT)),
        keyed("snapshots", events, TableFile.snapshots(2_000)),
        of(
            "small-files",
            new EventFile(Layout.FLAT, events, PRODUCTS, Keys.SHORT, Packing.SMALL_FILES),
            products),
        of(
            "gzip",
            new EventFile(Layout.FLAT, events, PRODUCTS, Keys.SHORT, Packing.GZIP),
            products),
        of(
            "kafka",
            new EventFile(Layout.FLAT, events, PRODUCTS, Keys.SHORT, Packing.KAFKA),
            products),
        new Scenario("set", flat, List.of(products), LastStep.SET),
        new Scenario("where", flat, List.of(products), LastStep.WHERE),
        new Scenario("transform", flat, List.of(products), LastStep.TRANSFORM),
        new Scenario("dedup", flat, List.of(products), LastStep.DEDUP),
        of("broadcast", flat, products.in(Placement.BROADCAST)),
        of("keyed", flat, products.in(Placement.KEYED)));
  }

  boolean readsKafka() {
    return events.packing() == Packing.KAFKA;
  }

  private static Scenario keyed(String name, int events, TableFile table) {
    return of(
        name,
        new EventFile(Layout.FLAT, events, table.keys(), table.spelling(), Packing.ONE_FILE),
        new Step(table, Misses.COUNT));
  }

  boolean isMain() {
    return name.equals(MAIN);
  }

  List<DataFile> inputs() {
    var inputs = new ArrayList<DataFile>(List.of(events));
    steps.forEach(step -> inputs.add(step.table()));
    return inputs;
  }

  static Scenario of(String name, EventFile events, Step... steps) {
    return new Scenario(name, events, List.of(steps), LastStep.NONE);
  }

  /** Shifting the table's keys makes misses with the same events and a table of the same size. */
  private static TableFile productsMissing(int percent) {
    return TableFile.products(PRODUCTS / 100 * percent, PRODUCTS);
  }
}
