package io.flinklookup.core.program;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** Runs the programs of one step, on one thread, within a limit. */
public final class Interpreter {
  /** Calls of functions, values of {@code range}, and results, for one event and program. */
  static final int MOST_STEPS = 1_000_000;

  private static final Scope BUILT_INS = Scope.newEmptyScope();

  static {
    BuiltinFunctionLoader.getInstance().loadFunctions(Syntax.DIALECT, BUILT_INS);
  }

  private final Scope scope = Scope.newChildScope(BUILT_INS);
  private int steps;

  /** Pass what adds further functions. */
  public Interpreter(Consumer<Scope> functions) {
    functions.accept(scope);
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

  /**
   * Throws {@link BadValueException} unless the call is of a built-in function, or of one of the
   * others.
   */
  public static void requireKnown(Syntax.Call call, List<String> others) {
    Set<String> known = new TreeSet<>(BUILT_INS.getLocalFunctions().keySet());
    known.addAll(others);
    if (!known.contains(call.signature())) {
      List<String> alike =
          known.stream().filter(other -> other.startsWith(call.name() + "/")).toList();
      throw new BadValueException(
          "jq has no function "
              + Wording.printable(call.signature())
              + (alike.isEmpty()
                  ? "; a field is written .name, and text needs double quotes"
                  : ", only " + String.join(" and ", alike) + "; arguments are separated by ;"));
    }
  }

  public JsonQuery compile(String program) {
    return new Syntax(program).metered(this::step);
  }

  /** Throws {@link BadValueException} if the program fails. */
  public List<JsonNode> run(JsonQuery program, JsonNode input) {
    List<JsonNode> results = new ArrayList<>(1);
    run(program, input, results::add);
    return results;
  }

  /** As {@link #run(JsonQuery, JsonNode)}, passing on each result as it comes. */
  void run(JsonQuery program, JsonNode input, Consumer<JsonNode> results) {
    steps = 0;
    try {
      program.apply(
          scope,
          input,
          result -> {
            step();
            results.accept(result);
          });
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
