package io.flinklookup.jobs.definition;

import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.json.FieldPath;
import java.util.List;

/** A dedup step. */
public record DedupDefinition(DedupRules rules, List<Located<FieldPath>> reads)
    implements StepDefinition {
  @Override
  public String name() {
    return rules.step();
  }

  @Override
  public DedupDefinition named(String name) {
    return new DedupDefinition(
        new DedupRules(
            name, rules.within(), rules.extend(), rules.order(), rules.clock(), rules.onError()),
        reads);
  }

  @Override
  public String shortName() {
    return "dedup by " + StepDefinition.listed(Located.values(reads));
  }

  @Override
  public String detail() {
    return "";
  }

  @Override
  public List<FieldPath> writes() {
    return List.of();
  }
}
