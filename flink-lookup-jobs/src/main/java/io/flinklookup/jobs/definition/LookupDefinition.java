package io.flinklookup.jobs.definition;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.enrich.Fallback;
import io.flinklookup.core.enrich.KeyFields;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.time.TimeField;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup step.
 *
 * @param tables a list of chains
 * @param time the field that stands in for the event's time, if there is one
 */
public record LookupDefinition(
    LookupRules rules,
    Located<List<List<String>>> tables,
    List<Located<FieldPath>> key,
    @Nullable Located<TimeField> time,
    List<Take> take,
    @Nullable FieldPath explain)
    implements StepDefinition {

  /** A column of the table, and where it goes. */
  public record Take(
      Located<FieldPath> column,
      @Nullable FieldPath as,
      @Nullable FieldPath into,
      Fallback fallback) {
    /** The field that is written, given the column as the table has it. */
    public FieldPath target(FieldPath asFound) {
      FieldPath field = as == null ? asFound : as;
      return into == null ? field : field.under(into);
    }

    public FieldPath target() {
      return target(column.value());
    }
  }

  @Override
  public String name() {
    return rules.step();
  }

  @Override
  public String shortName() {
    return "lookup "
        + rules.table()
        + (key.isEmpty() ? "" : " by " + StepDefinition.listed(Located.values(key)));
  }

  @Override
  public String detail() {
    return " for " + StepDefinition.listed(writes());
  }

  @Override
  public List<Located<FieldPath>> reads() {
    return Stream.concat(
            key.stream()
                .map(field -> new Located<>(KeyFields.outermost(field.value()), field.place())),
            Stream.ofNullable(time).map(t -> new Located<>(t.value().field(), t.place())))
        .toList();
  }

  @Override
  public List<FieldPath> writes() {
    return Stream.concat(take.stream().map(Take::target), Stream.ofNullable(explain)).toList();
  }

  @Override
  public LookupDefinition named(String name) {
    return with(
        new LookupRules(
            name, rules.table(), rules.options(), rules.onMiss(), rules.onError(), rules.warn()));
  }

  public LookupDefinition with(LookupRules other) {
    return new LookupDefinition(other, tables, key, time, take, explain);
  }
}
