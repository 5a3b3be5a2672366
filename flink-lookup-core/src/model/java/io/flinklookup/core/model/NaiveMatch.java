package io.flinklookup.core.model;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.match.Match;
import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ranges, networks or patterns for the keys k0, k1 and so on of a {@link NaiveTable}, and their
 * matching by a scan. Probes are numbered from 0 to 63.
 */
public record NaiveMatch(Match match, List<List<String>> keys) implements Serializable {
  public static final int PROBES = 64;

  /** Takes a key of the table, and gives its answer. */
  public interface Asker {
    String ask(String key);
  }

  public static NaiveMatch random(Random random, Match match, int count) {
    Set<List<String>> keys = new LinkedHashSet<>();
    while (keys.size() < count) {
      int from = random.nextInt(PROBES);
      int hostBits = random.nextInt(7);
      keys.add(
          switch (match) {
            case EXACT -> List.of("k" + keys.size());
            case RANGE -> List.of("" + (from - 20), "" + (from - 20 + random.nextInt(4) * 8));
            case CIDR ->
                List.of("10.0.0." + (from >> hostBits << hostBits) + "/" + (32 - hostBits));
            case GLOB ->
                List.of(
                    random
                        .ints(1 + random.nextInt(3), 0, 7)
                        .mapToObj(i -> "abcd?**".substring(i, i + 1))
                        .collect(joining()));
          });
    }
    return new NaiveMatch(match, List.copyOf(keys));
  }

  public String probe(int number) {
    return switch (match) {
      case EXACT -> "k" + number % (keys.size() + 1);
      case RANGE -> "" + (number - 20);
      case CIDR -> (number % 2 == 0 ? "" : "::ffff:") + "10.0.0." + number;
      case GLOB ->
          ""
              + (char) ('a' + number / 16)
              + (char) ('a' + number / 4 % 4)
              + (char) ('a' + number % 4);
    };
  }

  public List<String> columns() {
    return match == Match.RANGE ? List.of("k", "last") : List.of("k");
  }

  public List<String> partsOf(String key) {
    return keys.get(Integer.parseInt(key.substring(1)));
  }

  public String csv(List<NaiveTable.Line> lines) {
    return lines.stream()
        .map(
            line ->
                String.join(",", partsOf(line.key())) + line.csv().substring(line.key().length()))
        .collect(joining("", String.join(",", columns()) + NaiveTable.CSV_HEADER.substring(1), ""));
  }

  /** The answer of the narrowest key that has one in effect, or else the most telling miss. */
  public String answer(int probe, Asker table) {
    List<String> answers =
        IntStream.range(0, keys.size())
            .boxed()
            .filter(i -> matches(keys.get(i), probe))
            .sorted(Comparator.comparing(keys::get, narrowestFirst()))
            .map(i -> table.ask("k" + i))
            .toList();
    return answers.stream()
        .filter(answer -> answer.startsWith("hit") || answer.equals("too-old"))
        .findFirst()
        .or(
            () ->
                Stream.of(NaiveTable.TOO_FAR_AHEAD, "deleted", "not-yet")
                    .filter(answers::contains)
                    .findFirst())
        .orElseGet(() -> table.ask("absent"))
        .replace(NaiveTable.TOO_FAR_AHEAD, "too-old");
  }

  private boolean matches(List<String> key, int probe) {
    return switch (match) {
      case EXACT -> key.get(0).equals(probe(probe));
      case RANGE, CIDR -> first(key) <= probe && probe <= first(key) + width(key);
      case GLOB -> probe(probe).matches(key.get(0).replace("?", ".").replace("*", ".*"));
    };
  }

  private Comparator<List<String>> narrowestFirst() {
    return match == Match.RANGE || match == Match.CIDR
        ? Comparator.comparingInt(this::width).thenComparingInt(key -> -first(key))
        : Comparator.comparing(
            (List<String> key) -> key.get(0),
            Comparator.<String>comparingInt(glob -> -glob.replaceAll("[*?]", "").length())
                .thenComparingInt(glob -> glob.replaceAll("[^*]", "").length())
                .thenComparingInt(glob -> -glob.length())
                .thenComparing(glob -> glob));
  }

  private int first(List<String> key) {
    return match == Match.RANGE
        ? Integer.parseInt(key.get(0)) + 20
        : Integer.parseInt(key.get(0).split("[./]", -1)[3]);
  }

  private int width(List<String> key) {
    return match == Match.RANGE
        ? Integer.parseInt(key.get(1)) - Integer.parseInt(key.get(0))
        : (1 << (32 - Integer.parseInt(key.get(0).split("/", -1)[1]))) - 1;
  }
}
