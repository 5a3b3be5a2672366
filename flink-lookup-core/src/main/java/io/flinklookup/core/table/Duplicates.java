package io.flinklookup.core.table;

/** Which of several rows with one key and one effective time counts, by file name and then line. */
public enum Duplicates {
  LAST,
  FIRST,
  FAIL
}
