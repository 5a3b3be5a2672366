package io.flinklookup.core.row;

import com.fasterxml.jackson.core.io.NumberInput;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.json.NonFinite;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.schema.ColumnType;
import io.flinklookup.core.schema.FoundColumn;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a column's type from the values that it has held. */
final class ColumnSurvey {
  private static final int LONG_DIGITS = 18;

  private final String name;
  private final @Nullable Column declared;
  private @Nullable ColumnType type;
  private long values;
  private boolean notFinite;
  private int digits = 1;
  private int scale;

  ColumnSurvey(String name, @Nullable Column declared) {
    this.name = name;
    this.declared = declared;
  }

  void see(JsonValue value) {
    if (value.isNull()) {
      return;
    }
    values++;
    if (declared == null && value.isString() && NonFinite.isName(value.json())) {
      notFinite = true;
    } else if (declared == null) {
      ColumnType own = typeOf(value);
      type = type == null || type == own ? own : widen(type, own);
    }
    ColumnType found = declared == null ? type : declared.type();
    if (value.kind() == JsonValue.Kind.NUMBER
        && (found == ColumnType.DECIMAL || found == ColumnType.LONG)) {
      String text = value.toString();
      int point = text.indexOf('.');
      digits =
          Math.max(digits, (point < 0 ? text.length() : point) - (text.startsWith("-") ? 1 : 0));
      scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);
    }
  }

  FoundColumn result(long rows) {
    ColumnType found =
        declared != null
            ? declared.type()
            : type == null ? ColumnType.STRING : notFinite ? widen(type, ColumnType.DOUBLE) : type;
    boolean decimal = found == ColumnType.DECIMAL;
    return new FoundColumn(
        name,
        found,
        declared != null ? declared.nullable() : values < rows,
        decimal ? digits : 0,
        decimal ? scale : 0);
  }

  private static ColumnType typeOf(JsonValue value) {
    return switch (value.kind()) {
      case STRING, NULL -> ColumnType.STRING;
      case BOOLEAN -> ColumnType.BOOLEAN;
      case ARRAY, OBJECT -> ColumnType.JSON;
      case NUMBER -> numberType(value.json());
    };
  }

  private static ColumnType numberType(Slice number) {
    if (number.contains('.') || number.contains('e') || number.contains('E')) {
      return ColumnType.DOUBLE;
    }
    boolean negative = number.at(0) == '-';
    return number.length() <= LONG_DIGITS
            || NumberInput.inLongRange(number.toString().substring(negative ? 1 : 0), negative)
        ? ColumnType.LONG
        : ColumnType.DECIMAL;
  }

  private static ColumnType widen(ColumnType one, ColumnType other) {
    Set<ColumnType> both = EnumSet.of(one, other);
    if (both.contains(ColumnType.JSON)) {
      return ColumnType.JSON;
    }
    if (both.contains(ColumnType.STRING) || both.contains(ColumnType.BOOLEAN)) {
      return ColumnType.STRING;
    }
    return both.contains(ColumnType.DOUBLE) ? ColumnType.DOUBLE : ColumnType.DECIMAL;
  }
}
