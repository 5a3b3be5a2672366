package io.flinklookup.jobs.benchmark;

/** How the keys of products are spelled. */
public enum Keys {
  SHORT("P"),
  /** About 200 bytes, which differ only at their end. */
  LONG("https://shop.example/" + "department/aisle/shelf/".repeat(7) + "item?product="),
  NON_ASCII("Größe-商品-Товар-é");

  private final String prefix;

  Keys(String prefix) {
    this.prefix = prefix;
  }

  public String spell(String digits) {
    return prefix + digits;
  }

  String of(int number) {
    return spell(Values.padded(number, 6));
  }
}
