package io.flinklookup.core.jq;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.program.Interpreter;
import io.flinklookup.core.program.Trees;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.internal.misc.JsonNodeUtils;
import org.jspecify.annotations.Nullable;

/** Runs a jq step on blocks, on one thread. */
public final class JqStep {
  /** Where the step's results go. */
  public interface Output extends Consumer<Block> {
    void reject(Block alone, Rejection why);
  }

  private record Failure(String step, String message, String source) implements Rejection {
    @Override
    public String reason() {
      return "jq-error";
    }
  }

  private final JqRules rules;
  private final @Nullable EventTime time;
  private final LookupFunctions lookups;
  private final Interpreter interpreter;
  private final List<JsonQuery> programs;
  private final Tally tally;
  private final LineNumbers lineNumbers;
  private final Block transformed = new Block();
  private final BlockFiller filler = new BlockFiller(transformed);

  public JqStep(
      JqRules rules,
      @Nullable EventTime time,
      Map<String, LookupFunctions.Named> tables,
      Tally tally,
      LineNumbers lineNumbers) {
    this.rules = rules;
    this.time = time;
    this.lookups = new LookupFunctions(tables, tally);
    this.interpreter = new Interpreter(lookups::addTo);
    this.programs =
        rules.programs().stream().map(JqProgram::text).map(interpreter::compile).toList();
    this.tally = tally;
    this.lineNumbers = lineNumbers;
  }

  public void run(Block events, Output out) {
    for (int i = 0; i < events.size(); i++) {
      int index = i;
      lookups.eventTime(() -> time == null ? Times.NONE : time.read(events, index));
      // Several fields are written one after another, and a reject shows the event as it came.
      JsonValue before = programs.size() > 1 ? events.json(i) : null;
      try {
        switch (rules.kind()) {
          case SET -> set(events, i);
          case WHERE -> where(events, i);
          case TRANSFORM -> transform(events, i, out);
        }
      } catch (BadValueException e) {
        reject(before == null ? events.json(i) : before, events.position(i), e.reason(), out);
        events.remove(i);
      }
    }
    if (rules.kind() == JqRules.Kind.TRANSFORM) {
      flush(out);
    } else {
      events.compact();
      out.accept(events);
    }
  }

  private void set(Block events, int index) {
    for (int i = 0; i < programs.size(); i++) {
      FieldPath field = rules.fields().get(i);
      try {
        List<JsonNode> results = results(i, events, index);
        if (results.size() > 1) {
          throw new BadValueException(
              "the program gave "
                  + results.size()
                  + " values; put it in [ ] to make them an array");
        }
        field.write(
            events.tape(),
            events.object(index),
            results.isEmpty() ? JsonValue.NULL : Trees.print(results.get(0), field.depth()));
      } catch (BadValueException e) {
        throw e.in(field);
      }
    }
    tally.add(Count.PASSED, 1);
  }

  private void where(Block events, int index) {
    boolean passes = false;
    for (JsonNode result : results(0, events, index)) {
      passes |= JsonNodeUtils.asBoolean(result);
    }
    tally.add(passes ? Count.PASSED : Count.DROPPED, 1);
    if (!passes) {
      events.remove(index);
    }
  }

  private void transform(Block events, int index, Output out) {
    List<JsonValue> results = new ArrayList<>(1);
    for (JsonNode tree : results(0, events, index)) {
      JsonValue result = Trees.print(tree);
      results.add(result);
      if (result.kind() != JsonValue.Kind.OBJECT) {
        throw new BadValueException(
            "an event is an object, and the program gave " + result.quoted());
      }
    }
    tally.add(results.isEmpty() ? Count.DROPPED : Count.PASSED, 1);
    tally.add(Count.ADDED, Math.max(0, results.size() - 1));
    for (JsonValue result : results) {
      filler.add(result.json(), events.position(index));
      if (transformed.isFull()) {
        flush(out);
      }
    }
  }

  private List<JsonNode> results(int program, Block events, int index) {
    return interpreter.run(programs.get(program), Trees.of(events.tape(), events.object(index)));
  }

  private void flush(Output out) {
    filler.finish();
    out.accept(transformed);
    transformed.clear();
  }

  private void reject(JsonValue event, Position position, String cause, Output out) {
    var failure = new Failure(rules.step(), cause, lineNumbers.describe(position));
    if (rules.onError().rejects(tally, failure::describe)) {
      var alone = new Block();
      alone.add(event, position);
      out.reject(alone, failure);
    }
  }
}
