package io.flinklookup.core.program;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Version;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.javacc.ParseException;
import net.thisptr.jackson.jq.internal.javacc.Token;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.FunctionDefinition;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** A parsed program. The library gives no way to visit one, so this goes through its fields. */
public final class Syntax {
  static final Version DIALECT = Versions.JQ_1_6;

  /** A call of a function, which is known by its name and number of arguments. */
  public record Call(String name, List<Expression> arguments) {
    public String signature() {
      return name + "/" + arguments.size();
    }

    /** The argument, if it is plain text in quotes. */
    public @Nullable String literal(int index) {
      String written = arguments.get(index).toString().replaceFirst("^\\(+(\".*\")\\)+$", "$1");
      return written.matches("\"([^\"\\\\]|\\\\[^(])*\"")
          ? JsonValue.literal(written).text().toString()
          : null;
    }
  }

  private final JsonQuery query;
  private final List<FunctionCall> calls = new ArrayList<>();
  private final List<FunctionDefinition> definitions = new ArrayList<>();

  public Syntax(String text) {
    try {
      query = JsonQuery.compile(text, DIALECT);
      visit(query, Collections.newSetFromMap(new IdentityHashMap<>()));
    } catch (JsonQueryException e) {
      throw new BadValueException("not valid jq: " + describe(e.getCause()));
    } catch (StackOverflowError e) {
      throw new BadValueException("the jq program is nested too deeply");
    }
  }

  /** The calls of functions that the program does not define itself. */
  public List<Call> libraryCalls() {
    Set<String> own = new HashSet<>();
    for (FunctionDefinition definition : definitions) {
      List<String> parameters = Syntax.<List<String>>get(definition, "args");
      own.add(Syntax.<String>get(definition, "fname") + "/" + parameters.size());
      parameters.forEach(parameter -> own.add(parameter.replace("$", "") + "/0"));
    }
    return calls.stream()
        .map(call -> new Call(get(call, "name"), get(call, "args")))
        .filter(call -> !own.contains(call.signature()))
        .toList();
  }

  /**
   * The program, which now reports each run of a function's body or argument. Every loop has one,
   * but for {@code range}.
   */
  JsonQuery metered(Runnable step) {
    UnaryOperator<Expression> meter =
        inner ->
            (scope, in, path, out, needsPath) -> {
              step.run();
              inner.apply(scope, in, path, out, needsPath);
            };
    calls.forEach(
        call ->
            set(
                call,
                "args",
                Syntax.<List<Expression>>get(call, "args").stream().map(meter).toList()));
    definitions.forEach(
        definition -> set(definition, "body", meter.apply(get(definition, "body"))));
    return query;
  }

  private void visit(@Nullable Object node, Set<Object> seen) {
    if (node instanceof Collection<?> parts) {
      parts.forEach(part -> visit(part, seen));
    } else if (node != null
        && node.getClass().getName().startsWith(JsonQuery.class.getPackageName())
        && seen.add(node)) {
      if (node instanceof FunctionCall call) {
        calls.add(call);
      } else if (node instanceof FunctionDefinition definition) {
        definitions.add(definition);
      }
      FieldUtils.getAllFieldsList(node.getClass()).stream()
          .filter(
              field ->
                  !Modifier.isStatic(field.getModifiers())
                      && !field.getDeclaringClass().getModule().isNamed())
          .forEach(field -> visit(read(field, node), seen));
    }
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T get(Object node, String name) {
    return (T) requireNonNull(read(FieldUtils.getField(node.getClass(), name, true), node));
  }

  private static @Nullable Object read(Field field, Object node) {
    try {
      return FieldUtils.readField(field, node, true);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }

  private static void set(Object node, String name, Object value) {
    try {
      FieldUtils.writeField(node, name, value, true);
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  private static String describe(@Nullable Throwable cause) {
    if (cause instanceof ParseException parse && parse.currentToken != null) {
      Token token = parse.currentToken.next;
      return token.image.isEmpty()
          ? "it ends too soon"
          : "unexpected %s at line %d, column %d of the program"
              .formatted(Wording.quote(token.image), token.beginLine, token.beginColumn);
    }
    String message = cause == null ? "" : String.valueOf(cause.getMessage());
    return Wording.printable(message.replaceAll("\\s+", " "))
        + (message.contains("'") ? "; text needs double quotes" : "");
  }
}
