package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** The timed process of {@link DuckDb}: runs one SQL file in an in-memory database. */
public final class DuckDbProcess {
  private DuckDbProcess() {}

  public static void main(String[] args) throws IOException, SQLException {
    var settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement statement = connection.createStatement()) {
      statement.execute(Files.readString(Path.of(args[0])));
    }
  }
}
