package io.flinklookup.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LoginTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://host/db?password=s3",
        "jdbc:sqlserver://host;password=s3",
        "jdbc:oracle:thin:scott/s3@host:1521/x",
        "jdbc:mysql://me:s3@host/db",
        "jdbc:teradata://host/USER=a,PASSWORD=s3",
        "jdbc:mysql://(host=h,user=a,password=s3)/db",
        "jdbc:db2://host:50000/db:password=s3;"
      })
  void noFormOfUrlShowsItsPassword(String url) {
    var login = new Login(url, null, null, null);

    assertThat(login.toString()).startsWith("jdbc:").doesNotContain("s3");
    assertThat(login.describe(new SQLException("s3 is wrong for " + url)))
        .contains("is wrong")
        .doesNotContain("s3");
  }
}
