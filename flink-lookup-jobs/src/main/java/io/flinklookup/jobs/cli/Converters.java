package io.flinklookup.jobs.cli;

import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.time.Durations;
import java.util.function.Function;
import picocli.CommandLine;

/** Reads the values of options as a job file reads them. */
final class Converters {
  private Converters() {}

  static final class Time implements CommandLine.ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return read(Values::instant, text);
    }
  }

  static final class VersionNumber implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return read(ResourceName::version, text);
    }
  }

  static final class Span implements CommandLine.ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return read(Durations::parse, text.replaceFirst("^-", "minus "));
    }
  }

  static final class Way implements CommandLine.ITypeConverter<Direction> {
    @Override
    public Direction convert(String text) {
      return read(label -> Wording.constant(Direction.class, label, "direction"), text);
    }
  }

  static final class Limit implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,6}")) {
        throw new CommandLine.TypeConversionException(
            Wording.quote(text) + " is not a number from 0 to 999999");
      }
      return Integer.valueOf(text);
    }
  }

  private static <T> T read(Function<String, T> reader, String text) {
    try {
      return reader.apply(text);
    } catch (BadValueException e) {
      throw new CommandLine.TypeConversionException(e.reason());
    }
  }
}
