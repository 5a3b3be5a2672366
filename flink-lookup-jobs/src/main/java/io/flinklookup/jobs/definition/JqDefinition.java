package io.flinklookup.jobs.definition;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.jq.JqProgram;
import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.row.RowDecoder;
import java.util.List;

/**
 * A {@code set}, {@code where} or {@code transform} step.
 *
 * @param lookups its calls of the lookup functions, each at its program's place
 */
public record JqDefinition(JqRules rules, List<Located<JqProgram.TableUse>> lookups)
    implements StepDefinition {
  @Override
  public String name() {
    return rules.step();
  }

  @Override
  public JqDefinition named(String name) {
    return new JqDefinition(
        new JqRules(name, rules.kind(), rules.programs(), rules.fields(), rules.onError()),
        lookups);
  }

  @Override
  public String shortName() {
    return Wording.label(rules.kind());
  }

  @Override
  public String detail() {
    return " "
        + (rules.kind() == JqRules.Kind.SET
            ? StepDefinition.listed(rules.fields())
            : rules.programs().get(0).text().strip().replaceAll("\\s+", " "));
  }

  @Override
  public List<Located<FieldPath>> reads() {
    return List.of();
  }

  @Override
  public List<FieldPath> writes() {
    return rules.fields();
  }

  @Override
  public boolean reshapes() {
    return rules.kind() == JqRules.Kind.TRANSFORM;
  }

  /** What it may ask of a loaded table. */
  public List<Located<FieldPath>> columnsOf(String table) {
    return lookups.stream()
        .filter(use -> use.value().table() == null || table.equals(use.value().table()))
        .map(
            use ->
                new Located<>(
                    use.value().table() == null || use.value().column() == null
                        ? RowDecoder.WHOLE_ROW
                        : FieldPath.of(use.value().column()),
                    use.place()))
        .toList();
  }
}
