package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.benchmark.EventFile.Layout;
import java.util.ArrayList;
import java.util.List;

/** One piece of work that every contestant must do. Each differs from {@code main} in one way. */
record Scenario(String name, EventFile events, List<Step> steps) {
  static final String MAIN = "main";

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
        of("broadcast", flat, products.in(Placement.BROADCAST)),
        of("keyed", flat, products.in(Placement.KEYED)),
        of("tiny", new EventFile(Layout.FLAT, FEW_EVENTS, FEW_PRODUCTS), fewProducts));
  }

  boolean isMain() {
    return name.equals(MAIN);
  }

  List<DataFile> inputs() {
    var inputs = new ArrayList<DataFile>(List.of(events));
    steps.forEach(step -> inputs.add(step.table()));
    return inputs;
  }

  private static Scenario of(String name, EventFile events, Step... steps) {
    return new Scenario(name, events, List.of(steps));
  }

  /** Shifting the table's keys makes misses with the same events and a table of the same size. */
  private static TableFile productsMissing(int percent) {
    return TableFile.products(PRODUCTS / 100 * percent, PRODUCTS);
  }
}
