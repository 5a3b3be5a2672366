package io.flinklookup.jobs.benchmark;

import java.util.SplittableRandom;
import java.util.function.Function;

/** A field of an event or a column of a table, with the way to make up its values. */
record Column(String name, Type type, Function<SplittableRandom, String> values) {
  /** Named as both DuckDB and Flink SQL name them. */
  enum Type {
    STRING,
    INTEGER,
    DOUBLE
  }

  static Column text(String name, Function<SplittableRandom, String> values) {
    return new Column(name, Type.STRING, values);
  }

  static Column key(String name, int keys) {
    return text(name, random -> Values.key(name, random.nextInt(keys)));
  }

  static Column oneOf(String name, String... choices) {
    return text(name, random -> choices[random.nextInt(choices.length)]);
  }

  static Column integer(String name, int bound) {
    return new Column(name, Type.INTEGER, random -> Integer.toString(random.nextInt(bound)));
  }

  static Column money(String name) {
    return new Column(name, Type.DOUBLE, Values::money);
  }

  /** The value for a miss, in a spelling that YAML and SQL both read. */
  String fallback() {
    return type == Type.STRING ? "'unknown'" : "0";
  }

  /** Appends {@code ,"name":value}. No generated value needs escaping. */
  void appendJson(StringBuilder line, SplittableRandom random) {
    String quote = type == Type.STRING ? "\"" : "";
    line.append(",\"").append(name).append("\":");
    line.append(quote).append(values.apply(random)).append(quote);
  }
}
