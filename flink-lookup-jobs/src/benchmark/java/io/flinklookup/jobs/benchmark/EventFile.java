package io.flinklookup.jobs.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders in roughly time order, about 190 bytes each as flat JSON. Each has an {@code id}, a {@code
 * time}, a uniformly random product key and the {@link #DETAILS}.
 */
record EventFile(Layout layout, int events, int products, Keys keys, Packing packing)
    implements DataFile {
  enum Layout {
    FLAT("product", "time"),
    NESTED("item.product", "meta.time"),
    /** With a hundred more fields. */
    WIDE("product", "time"),
    CSV("product", "time");

    final String productPath;
    final String timePath;

    Layout(String productPath, String timePath) {
      this.productPath = productPath;
      this.timePath = timePath;
    }
  }

  static final int MAX_DISORDER_SECONDS = 5;
  static final int CUSTOMERS = 50_000;
  static final List<Column> DETAILS =
      List.of(
          Column.key("customer", CUSTOMERS),
          Column.integer("quantity", 20),
          Column.money("amount"),
          Column.oneOf("currency", "EUR", "USD", "GBP", "JPY"),
          Column.oneOf("channel", "web", "mobile", "store", "partner"),
          Column.oneOf("status", "placed", "paid", "shipped", "returned"),
          Column.oneOf("city", "Lisbon", "Toronto", "Osaka", "Nairobi", "Melbourne"));

  /** One event in this many names a product that no table holds. */
  private static final int UNKNOWN_PRODUCT_ODDS = 1_000;

  private static final int UNKNOWN_PRODUCT = 999_999;

  EventFile(Layout layout, int events, int products) {
    this(layout, events, products, Keys.SHORT, Packing.ONE_FILE);
  }

  List<Column> details() {
    Stream<Column> more =
        IntStream.range(0, layout == Layout.WIDE ? 100 : 0)
            .mapToObj(
                i ->
                    i % 2 == 0
                        ? Column.integer("measure_" + i, 1_000_000)
                        : Column.key("label_" + i, 1_000));
    return Stream.concat(DETAILS.stream(), more).toList();
  }

  @Override
  public long lines() {
    return events;
  }

  @Override
  public String fileName() {
    String extension = layout == Layout.CSV ? "csv" : "jsonl";
    String name =
        "events-" + layout + "-" + events + "-over-" + products + "-" + keys + "." + extension;
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public void write(Writer out) throws IOException {
    if (layout == Layout.CSV) {
      out.write(DETAILS.stream().map(Column::name).collect(joining(",", "id,time,product,", "\n")));
    }
    var random = new SplittableRandom(1);
    var line = new StringBuilder();
    List<Column> details = details();
    for (int id = 0; id < events; id++) {
      long onTime = Values.START_MILLIS + id * Values.SPAN_MILLIS / events;
      String time = Values.time(onTime - random.nextInt(MAX_DISORDER_SECONDS * 1_000));
      boolean known = random.nextInt(UNKNOWN_PRODUCT_ODDS) > 0;
      String product = keys.of(known ? random.nextInt(products) : UNKNOWN_PRODUCT);
      line.setLength(0);
      line.append(opening(id, time, product));
      appendDetails(details, line, random);
      out.append(line).append('\n');
    }
  }

  private String opening(int id, String time, String product) {
    return switch (layout) {
      case FLAT, WIDE ->
          "{\"id\":" + id + ",\"time\":\"" + time + "\",\"product\":\"" + product + "\"";
      case NESTED ->
          "{\"meta\":{\"id\":"
              + id
              + ",\"time\":\""
              + time
              + "\"},\"item\":{\"product\":\""
              + product
              + "\"}";
      case CSV -> id + "," + time + "," + product;
    };
  }

  private void appendDetails(List<Column> details, StringBuilder line, SplittableRandom random) {
    if (layout == Layout.CSV) {
      details.forEach(column -> line.append(',').append(column.values().apply(random)));
    } else {
      details.forEach(column -> column.appendJson(line, random));
      line.append('}');
    }
  }
}
