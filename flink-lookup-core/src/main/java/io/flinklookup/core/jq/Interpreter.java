package io.flinklookup.core.jq;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** Runs the programs of one step, on one thread, within a limit. */
final class Interpreter {
  /** Calls of functions, values of {@code range}, and results, for one event and program. */
  static final int MOST_STEPS = 1_000_000;

  static final Scope BUILT_INS = Scope.newEmptyScope();

  static {
    BuiltinFunctionLoader.getInstance().loadFunctions(Syntax.DIALECT, BUILT_INS);
  }

  private final Scope scope = Scope.newChildScope(BUILT_INS);
  private int steps;

  Interpreter(LookupFunctions lookups) {
    lookups.addTo(scope);
    for (int arguments = 1; arguments <= 3; arguments++) {
      Function range = BUILT_INS.getFunction("range", arguments);
      scope.addFunction(
          "range",
          arguments,
          (caller, bounds, in, path, out, dialect) ->
              range.apply(
                  caller,
                  bounds,
                  in,
                  path,
                  (value, place) -> {
                    step();
                    out.emit(value, place);
                  },
                  dialect));
    }
  }

  JsonQuery compile(JqProgram program) {
    return new Syntax(program.text()).metered(this::step);
  }

  /** Throws {@link BadValueException} if the program fails. */
  List<JsonNode> run(JsonQuery program, JsonNode input) {
    List<JsonNode> results = new ArrayList<>(1);
    steps = 0;
    try {
      program.apply(
          scope,
          input,
          result -> {
            step();
            results.add(result);
          });
      return results;
    } catch (BadValueException e) {
      throw e;
    } catch (JsonQueryException | RuntimeException e) {
      // The library lets the faults of some values through as they are, such as a bad pattern.
      throw new BadValueException(
          Wording.printable(Objects.toString(e.getMessage(), e.toString())));
    } catch (StackOverflowError e) {
      throw new BadValueException("the program recurses too deeply, and was cut off");
    }
  }

  private void step() {
    if (++steps > MOST_STEPS) {
      throw new BadValueException(
          "the program was cut off at the limit of " + Wording.number(MOST_STEPS) + " steps");
    }
  }
}
