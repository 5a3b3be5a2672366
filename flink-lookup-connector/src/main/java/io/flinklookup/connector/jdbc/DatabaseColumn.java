package io.flinklookup.connector.jdbc;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.json.NonFinite;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.schema.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A column of a database, and how its values become JSON and keys become its values. */
record DatabaseColumn(String name, Kind kind) {
  private static final int LAST_YEAR = 9999;

  enum Kind {
    TEXT,
    PADDED_TEXT,
    INTEGER,
    DECIMAL,
    REAL,
    DOUBLE,
    BOOLEAN,
    DATE,
    TIMESTAMP,
    INSTANT,
    UUID,
    JSON,
    ARRAY,
    BYTES,
    LARGE_TEXT,
    OTHER
  }

  static DatabaseColumn of(ResultSetMetaData columns, int index) throws SQLException {
    return new DatabaseColumn(
        columns.getColumnLabel(index),
        kindOf(
            columns.getColumnType(index),
            columns.getColumnTypeName(index).toLowerCase(Locale.ROOT)));
  }

  /** Whether every database can sort by it, and compare it with a parameter. */
  boolean isOrdered() {
    return !List.of(Kind.JSON, Kind.ARRAY, Kind.BYTES, Kind.LARGE_TEXT, Kind.OTHER).contains(kind);
  }

  /**
   * Whether a key of this declared type has one spelling in the column, so that the database can be
   * asked for it.
   */
  boolean canHold(ColumnType declared) {
    return switch (declared) {
      case STRING -> kind != Kind.DECIMAL && kind != Kind.DOUBLE && kind != Kind.REAL;
      case INT, LONG, DECIMAL, DOUBLE ->
          List.of(Kind.INTEGER, Kind.DECIMAL, Kind.REAL, Kind.DOUBLE).contains(kind);
      case BOOLEAN -> kind == Kind.BOOLEAN;
      case TIMESTAMP -> kind == Kind.INSTANT;
      case JSON -> false;
    };
  }

  ColumnType type() {
    return switch (kind) {
      case INTEGER -> ColumnType.LONG;
      case DECIMAL -> ColumnType.DECIMAL;
      case REAL, DOUBLE -> ColumnType.DOUBLE;
      case BOOLEAN -> ColumnType.BOOLEAN;
      case TIMESTAMP, INSTANT -> ColumnType.TIMESTAMP;
      case JSON, ARRAY -> ColumnType.JSON;
      default -> ColumnType.STRING;
    };
  }

  void write(ResultSet rows, int index, JsonGenerator json) throws SQLException, IOException {
    write(
        switch (kind) {
          case DATE -> rows.getObject(index, LocalDate.class);
          case TIMESTAMP -> rows.getObject(index, LocalDateTime.class);
          case INSTANT -> rows.getObject(index, OffsetDateTime.class);
          case INTEGER, DECIMAL, REAL, DOUBLE, BOOLEAN, ARRAY -> rows.getObject(index);
          case BYTES -> rows.getBytes(index);
          default -> rows.getString(index);
        },
        json);
  }

  /**
   * The values to ask for, so as to get every row whose key has this text; none if the column can
   * hold no such.
   */
  List<Object> parameters(String text) {
    try {
      return switch (kind) {
        case INTEGER -> {
          BigInteger whole = new BigInteger(text);
          yield List.of(whole.bitLength() < Long.SIZE ? whole.longValue() : new BigDecimal(whole));
        }
        case DECIMAL ->
            List.of(
                NonFinite.named(Slice.of(text)) == null
                    ? Numbers.parse(Slice.of(text))
                    : Double.valueOf(text));
        case REAL -> List.of(Float.valueOf(text));
        case DOUBLE -> List.of(Double.valueOf(text));
        case BOOLEAN -> List.of(Boolean.valueOf(text));
        case DATE ->
            text.length() == "2024-01-01".length() ? List.of(LocalDate.parse(text)) : List.of();
        case TIMESTAMP ->
            Character.isDigit(text.charAt(0)) ? List.of(LocalDateTime.parse(text)) : List.of();
        case INSTANT ->
            Character.isDigit(text.charAt(0)) ? List.of(OffsetDateTime.parse(text)) : List.of();
        case UUID -> List.of(java.util.UUID.fromString(text));
        // A database compares characters, and so tells the two ways to write é apart. PostgreSQL
        // refuses a zero.
        default ->
            text.indexOf('\0') >= 0
                ? List.of()
                : Normalizer.isNormalized(text, Normalizer.Form.NFD)
                    ? List.of(text)
                    : List.of(text, Normalizer.normalize(text, Normalizer.Form.NFD));
      };
    } catch (IllegalArgumentException
        | DateTimeException
        | IndexOutOfBoundsException
        | BadValueException noSuchValue) {
      return List.of();
    }
  }

  private void write(@Nullable Object value, JsonGenerator json) throws SQLException, IOException {
    if (value instanceof Array array) {
      // As rows of index and value, so that an element is read as a column of its type is.
      try (ResultSet elements = array.getResultSet()) {
        json.writeStartArray();
        while (elements.next()) {
          of(elements.getMetaData(), 2).write(elements, 2, json);
        }
        json.writeEndArray();
      }
    } else if (value instanceof byte[] bytes) {
      json.writeBinary(bytes);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(
          number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString());
    } else if (value == null || value instanceof Boolean) {
      json.writeRawValue(String.valueOf(value));
    } else if (kind == Kind.JSON) {
      JsonScanner.parse(Slice.of(value.toString())).writeTo(json);
    } else {
      json.writeString(textOf(value));
    }
  }

  /**
   * A database's infinite times become the first and the last day that ISO 8601 can write. The
   * padding of a CHAR is no part of its value.
   */
  private String textOf(Object value) {
    if (value instanceof TemporalAccessor time
        && Math.abs(time.get(ChronoField.YEAR)) > LAST_YEAR) {
      return time.get(ChronoField.YEAR) < 0 ? "0001-01-01" : "9999-12-31";
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    return value instanceof OffsetDateTime time
        ? time.toInstant().toString()
        : kind == Kind.PADDED_TEXT
            ? value.toString().replaceFirst("(?<! ) +$", "")
            : value.toString();
  }

  private static Kind kindOf(int type, String name) {
    return switch (name) {
      case "json", "jsonb" -> Kind.JSON;
      case "uuid" -> Kind.UUID;
      case "timestamptz" -> Kind.INSTANT;
      case "money" -> Kind.OTHER;
      default ->
          switch (type) {
            case Types.CHAR, Types.NCHAR -> Kind.PADDED_TEXT;
            // PostgreSQL calls an enum a VARCHAR, and then cannot compare it with one.
            case Types.VARCHAR, Types.NVARCHAR ->
                name.contains("char") || name.contains("text") ? Kind.TEXT : Kind.OTHER;
            case Types.CLOB, Types.NCLOB, Types.LONGVARCHAR, Types.LONGNVARCHAR -> Kind.LARGE_TEXT;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.INTEGER;
            case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
            case Types.REAL -> Kind.REAL;
            case Types.FLOAT, Types.DOUBLE -> Kind.DOUBLE;
            case Types.BOOLEAN, Types.BIT -> Kind.BOOLEAN;
            case Types.DATE -> Kind.DATE;
            case Types.TIMESTAMP -> Kind.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.INSTANT;
            case Types.ARRAY -> Kind.ARRAY;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
            default -> Kind.OTHER;
          };
    };
  }
}
