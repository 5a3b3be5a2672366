package io.flinklookup.core.program;

import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.ArrayList;
import java.util.List;
import net.thisptr.jackson.jq.JsonQuery;

/** Turns a record into rows with a jq program, on one thread. */
public final class Unfolding {
  public static final int MOST_ROWS = 65_536;

  private final Interpreter interpreter = new Interpreter(scope -> {});
  private final JsonQuery program;

  public Unfolding(String program) {
    this.program = interpreter.compile(program);
  }

  /** Returns the program, or throws {@link BadValueException} if it could not run. */
  public static String check(String program) {
    new Syntax(program).libraryCalls().forEach(call -> Interpreter.requireKnown(call, List.of()));
    return program;
  }

  /**
   * The record's rows, in order.
   *
   * @throws BadValueException if the program fails, or gives too many, or anything but objects
   */
  public List<JsonValue> rows(JsonTape tape, int record) {
    List<JsonValue> rows = new ArrayList<>();
    try {
      interpreter.run(
          program,
          Trees.of(tape, record),
          result -> {
            JsonValue row = Trees.printData(result);
            if (!result.isObject()) {
              throw new BadValueException(
                  "a row is an object, and the program gave " + row.quoted());
            }
            if (rows.size() == MOST_ROWS) {
              throw new BadValueException(
                  "one line may give at most " + Wording.count(MOST_ROWS, "row"));
            }
            rows.add(row);
          });
      return rows;
    } catch (BadValueException e) {
      throw e.in("unfold");
    }
  }
}
