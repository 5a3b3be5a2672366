package io.flinklookup.core.definition;

import io.flinklookup.core.yaml.Place;
import java.util.List;

/** A value, and its place in the job file. */
public record Located<T>(T value, Place place) {
  public static <T> List<T> values(List<Located<T>> located) {
    return located.stream().map(Located::value).toList();
  }
}
