package io.flinklookup.connector.sql.value;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.schema.ColumnType;
import io.flinklookup.core.schema.FoundColumn;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;

/** How the types of columns and those of SQL correspond. */
public final class SqlTypes {
  /** Flink keeps a decimal of so many digits in a long. */
  private static final int COMPACT_DIGITS = 18;

  private SqlTypes() {}

  /**
   * It is nullable, since a lookup can miss. JSON, and a decimal that SQL cannot hold, are text.
   */
  public static DataType of(FoundColumn column) {
    int digits = column.digits() + column.scale();
    return switch (column.type()) {
      case STRING, JSON -> DataTypes.STRING();
      case INT -> DataTypes.INT();
      case LONG -> DataTypes.BIGINT();
      case DOUBLE -> DataTypes.DOUBLE();
      case BOOLEAN -> DataTypes.BOOLEAN();
      case TIMESTAMP -> DataTypes.TIMESTAMP_LTZ(9);
      case DECIMAL ->
          digits > DecimalType.MAX_PRECISION
              ? DataTypes.STRING()
              : DataTypes.DECIMAL(
                  digits <= COMPACT_DIGITS ? COMPACT_DIGITS : DecimalType.MAX_PRECISION,
                  column.scale());
    };
  }

  /** The type, as {@code columns} states it, in which a column of this SQL type is read. */
  public static String declared(LogicalType type) {
    ColumnType column =
        switch (type.getTypeRoot()) {
          case CHAR, VARCHAR, DATE -> ColumnType.STRING;
          case TINYINT, SMALLINT, INTEGER -> ColumnType.INT;
          case BIGINT -> ColumnType.LONG;
          case FLOAT, DOUBLE -> ColumnType.DOUBLE;
          case DECIMAL -> ColumnType.DECIMAL;
          case BOOLEAN -> ColumnType.BOOLEAN;
          case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> ColumnType.TIMESTAMP;
          case ARRAY, MAP, ROW -> ColumnType.JSON;
          default -> throw unreadable(type);
        };
    return Wording.label(column) + (type.isNullable() ? "?" : "");
  }

  static ValidationException unreadable(LogicalType type) {
    return new ValidationException(
        "A lookup table has no values of the type " + type.asSummaryString());
  }
}
