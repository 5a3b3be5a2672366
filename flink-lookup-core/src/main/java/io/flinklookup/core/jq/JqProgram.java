package io.flinklookup.core.jq;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A jq program that is known to compile.
 *
 * @param lookups its calls of the lookup functions
 */
public record JqProgram(String text, List<TableUse> lookups) implements Serializable {
  /**
   * One call of a lookup function.
   *
   * @param table null if it is worked out as the program runs
   * @param column null if the whole row may be needed
   */
  public record TableUse(@Nullable String table, @Nullable String column, boolean atEventTime)
      implements Serializable {}

  /** Throws {@link BadValueException} on a syntax error or an unknown function. */
  public static JqProgram of(String text) {
    List<TableUse> lookups = new ArrayList<>();
    for (Syntax.Call call : new Syntax(text).libraryCalls()) {
      switch (call.signature()) {
        case LookupFunctions.AT_EVENT, LookupFunctions.AT_TIME ->
            lookups.add(new TableUse(call.literal(0), null, call.arguments().size() == 2));
        case LookupFunctions.NEWEST_FIELD ->
            lookups.add(new TableUse(call.literal(0), call.literal(2), false));
        default -> requireBuiltIn(call.signature());
      }
    }
    return new JqProgram(text, lookups);
  }

  private static void requireBuiltIn(String signature) {
    Set<String> known = new TreeSet<>(Interpreter.BUILT_INS.getLocalFunctions().keySet());
    known.addAll(
        List.of(LookupFunctions.AT_EVENT, LookupFunctions.AT_TIME, LookupFunctions.NEWEST_FIELD));
    if (!known.contains(signature)) {
      String name = signature.substring(0, signature.indexOf('/') + 1);
      List<String> alike = known.stream().filter(other -> other.startsWith(name)).toList();
      throw new BadValueException(
          "jq has no function "
              + Wording.printable(signature)
              + (alike.isEmpty()
                  ? "; a field is written .name, and text needs double quotes"
                  : ", only " + String.join(" and ", alike) + "; arguments are separated by ;"));
    }
  }
}
