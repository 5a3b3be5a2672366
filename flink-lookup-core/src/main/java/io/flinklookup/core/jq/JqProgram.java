package io.flinklookup.core.jq;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.program.Interpreter;
import io.flinklookup.core.program.Syntax;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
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
        default ->
            Interpreter.requireKnown(
                call,
                List.of(
                    LookupFunctions.AT_EVENT,
                    LookupFunctions.AT_TIME,
                    LookupFunctions.NEWEST_FIELD));
      }
    }
    return new JqProgram(text, lookups);
  }
}
