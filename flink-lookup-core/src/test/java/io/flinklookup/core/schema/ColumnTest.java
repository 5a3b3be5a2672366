package io.flinklookup.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ColumnTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string    | 007                    | "007"
          int       | ' 007 '                | 7
          int       | 7.0                    | 7
          long      | -9223372036854775808   | -9223372036854775808
          double    | 1E3                    | 1000.0
          double    | -Infinity              | "-Infinity"
          decimal   | +.50                   | 0.50
          boolean   | TRUE                   | true
          boolean   | 0                      | false
          timestamp | 2024-03-04 10:15+01:00 | "2024-03-04T09:15:00Z"
          timestamp | 9999-12-31             | "9999-12-31T00:00:00Z"
          json      | {"a":1,"a":[2]}        | {"a":[2]}
          json      | "s"                    | "s"
          json      | 12                     | 12
          int?      | ' '                    | null
          """)
  void typesACell(String type, String cell, String json) {
    assertThat(convert(type, cell).toString()).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int     | 2147483648 | does not fit the type int
          long    | 1.5        | does not fit the type long
          double  | 1,5        | is not a number such as 1234.5
          double  | 1d         | is not a number
          double  | 1e999      | does not fit the type double
          decimal | NA         | list it in `nulls`
          boolean | maybe      | does not fit the type boolean
          json    | {"a":1} x  | more text follows
          int     | ' '        | declare it as int?
          dubble  | 1          | did you mean "double"
          """)
  void refusesACell(String type, String cell, String cause) {
    assertThatThrownBy(() -> convert(type, cell))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(cause);
  }

  private static JsonValue convert(String type, String cell) {
    return Column.of("c", type).convert(JsonValue.string(cell), true);
  }
}
