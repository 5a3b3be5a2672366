package io.flinklookup.core.trace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.enrich.Explanation;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.loaded.KeyHistory;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.resolver.Surroundings;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Durations;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one lookup went.
 *
 * @param when how the lookup time came about
 * @param hops each table that was asked, for each key
 */
public record Trace(String when, List<Hop> hops) {
  /** A version, and where it was read. */
  public record Side(long effective, boolean deleted, String source) {
    static @Nullable Side of(Route.Stop stop, @Nullable Version<?> version) {
      return version == null
          ? null
          : new Side(version.effective(), version.deleted(), stop.source(version.row()));
    }

    @Override
    public String toString() {
      return (deleted ? "a deletion at " : "")
          + Wording.printable(source)
          + (Times.isInstant(effective) ? ", effective " + Times.format(effective) : "");
    }
  }

  /**
   * One table's answer for one key.
   *
   * @param stored the table's own key, which may be a range or a pattern
   * @param hints near misses; the list is filled by {@link #addHints}
   */
  public record Hop(
      Route.Stop stop,
      Table<?> table,
      @Nullable Key key,
      @Nullable Key stored,
      Resolution<?> answer,
      @Nullable Side before,
      @Nullable Side after,
      List<String> hints) {
    static Hop of(
        Route.Stop stop,
        Search.Opener tables,
        @Nullable Key key,
        Resolution<?> answer,
        LookupOptions options) {
      Table<?> table =
          key == null
              ? KeyHistory.unavailable(History.STATIC, "it was not asked")
              : tables.open(stop.table(), key);
      Surroundings around = key == null ? null : Surroundings.of(table, key, answer, options);
      boolean timed = around != null && table.history() != History.STATIC;
      return new Hop(
          stop,
          table,
          key,
          around == null ? null : around.key(),
          answer,
          around != null && timed ? Side.of(stop, around.before()) : null,
          around != null && timed ? Side.of(stop, around.after()) : null,
          new ArrayList<>(NearMisses.inTime(answer.outcome()).stream().toList()));
    }

    private List<String> lines() {
      List<String> lines = new ArrayList<>();
      Version<?> version = answer.version();
      Side row = Side.of(stop, version);
      lines.add(
          Finding.describe(stop.table(), key, answer)
              + (row == null ? "" : ": " + row)
              + (version != null && Times.isInstant(version.until())
                  ? ", until " + Times.format(version.until())
                  : "")
              + (answer.stale() ? " (stale)" : ""));
      if (stored != null && !stored.equals(key)) {
        lines.add((table.matching().isExact() ? "  compared as " : "  matched ") + stored);
      }
      if (before != null || after != null) {
        lines.add("  version before: " + Objects.toString(before, "none"));
        lines.add("  version after:  " + Objects.toString(after, "none"));
      }
      hints.forEach(hint -> lines.add("  hint: " + hint));
      return lines;
    }

    private void write(JsonGenerator json) throws IOException {
      json.writeStartObject();
      Explanation.of(stop, answer).writeFields(json);
      json.writeStringField("detail", answer.detail());
      json.writeFieldName("key");
      KeyJson.write(key, json);
      json.writeFieldName("matched");
      KeyJson.write(stored, json);
      json.writeStringField("lookup-time", Times.format(answer.lookupTime()));
      write("before", before, json);
      write("after", after, json);
      Json.writeTexts("hints", hints, json);
      json.writeEndObject();
    }

    private static void write(String name, @Nullable Side side, JsonGenerator json)
        throws IOException {
      if (side != null) {
        json.writeObjectFieldStart(name);
        json.writeStringField("effective", Times.format(side.effective()));
        json.writeBooleanField("deleted", side.deleted());
        json.writeStringField("source", side.source());
        json.writeEndObject();
      }
    }
  }

  /** Pass what gave the event's time, in words. */
  public static Trace of(
      Route route,
      Search.Opener tables,
      @Nullable Key key,
      Resolution<?> answer,
      LookupOptions options,
      long eventTime,
      String timeSource) {
    List<Hop> hops = new ArrayList<>();
    for (Resolution.Element element :
        Objects.requireNonNullElse(answer.each(), List.of(new Resolution.Element(key, answer)))) {
      Objects.requireNonNullElse(
              element.answer().trail(),
              List.of(new Resolution.Attempt(route.first(), element.key(), element.answer())))
          .forEach(
              attempt ->
                  hops.add(
                      Hop.of(attempt.stop(), tables, attempt.key(), attempt.answer(), options)));
    }
    boolean timeless = hops.stream().allMatch(hop -> hop.table().history() == History.STATIC);
    boolean asked = hops.stream().anyMatch(hop -> hop.key() != null);
    return new Trace(
        timeless
            ? (asked ? "no lookup time was needed" : "no table was asked")
            : "lookup time: " + when(options, eventTime, timeSource),
        hops);
  }

  /** Looks for near misses, for all these traces in one reading of each table. */
  public static void addHints(List<Trace> traces) {
    Map<String, List<Hop>> byTable =
        traces.stream()
            .flatMap(trace -> trace.hops.stream())
            .filter(hop -> hop.answer().outcome() == Outcome.NOT_FOUND)
            .collect(groupingBy(hop -> hop.stop().table()));
    byTable
        .values()
        .forEach(
            hops -> {
              Map<Key, List<String>> hints =
                  NearMisses.in(
                      hops.get(0).table(),
                      hops.stream().map(hop -> requireNonNull(hop.key())).toList());
              hops.forEach(hop -> hop.hints().addAll(hints.getOrDefault(hop.key(), List.of())));
            });
  }

  public List<String> lines() {
    return Stream.concat(Stream.of(when), hops.stream().flatMap(hop -> hop.lines().stream()))
        .toList();
  }

  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("when", when);
    json.writeArrayFieldStart("tried");
    for (Hop hop : hops) {
      hop.write(json);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static String when(LookupOptions options, long eventTime, String source) {
    if (options.time() instanceof LookupTime.OfEvent) {
      return Times.isInstant(eventTime)
          ? Times.format(eventTime)
              + " from "
              + source
              + (options.offset() == 0
                  ? ""
                  : ", moved by the offset " + Durations.format(options.offset()))
          : "none in " + source;
    }
    return options.time() instanceof LookupTime.Fixed
        ? "fixed by `as-of`"
        : "that of the newest data";
  }
}
