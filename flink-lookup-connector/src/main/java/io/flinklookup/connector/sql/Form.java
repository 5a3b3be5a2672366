package io.flinklookup.connector.sql;

import java.util.ArrayList;
import java.util.List;

/** One of the lookup functions: what it returns, and whether it takes a time. */
enum Form {
  LOOKUP_HASH_MAP(Result.COLUMN, false),
  LOOKUP_AT(Result.COLUMN, true),
  LOOKUP_ROW(Result.ROW, false),
  LOOKUP_ROW_AT(Result.ROW, true),
  LOOKUP_EXPLAIN(Result.EXPLANATION, false),
  LOOKUP_EXPLAIN_AT(Result.EXPLANATION, true);

  enum Result {
    COLUMN,
    ROW,
    EXPLANATION
  }

  final Result result;
  final boolean timed;

  Form(Result result, boolean timed) {
    this.result = result;
    this.timed = timed;
  }

  /** The names of its arguments, around those of a key. */
  List<String> arguments(List<String> key) {
    List<String> names = new ArrayList<>(List.of("'table'"));
    names.addAll(key);
    if (timed) {
      names.add("time");
    }
    if (result == Result.COLUMN) {
      names.add("'column'");
    }
    return names;
  }
}
