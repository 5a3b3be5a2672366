package io.flinklookup.connector.jdbc;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import java.io.Serializable;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * How to connect to a database. Nothing that it says shows a password.
 *
 * @param driver the path of a driver's jar; null to look on the class path
 */
public record Login(
    String url, @Nullable String user, @Nullable String password, @Nullable String driver)
    implements Serializable {
  /** Its first or its second group is the secret. */
  public static final Pattern SECRET_IN_URL =
      Pattern.compile("(?i)(?:password|pwd|secret|token)=([^&;,)]+)|[:/]([^:/@]+)@");

  private static final Map<String, ClassLoader> DRIVER_JARS = new ConcurrentHashMap<>();
  private static final int SECONDS_TO_CONNECT = 10;

  /** PostgreSQL's driver logs any other URL whole, with its password. */
  private static final Pattern POSTGRES_URL =
      Pattern.compile("jdbc:postgresql:(//[^/?@&]*/|/)?[^/?&]*(\\?.*)?");

  /** A connection that only reads, and on which no answer takes longer than the limit. */
  Connection connect(Duration limit) throws SQLException {
    var properties = new Properties();
    Optional.ofNullable(user).ifPresent(name -> properties.put("user", name));
    Optional.ofNullable(password).ifPresent(secret -> properties.put("password", secret));
    if (url.startsWith("jdbc:postgresql:")) {
      if (!POSTGRES_URL.matcher(url).matches()) {
        throw new InputException(
            toString(),
            "write the URL as jdbc:postgresql://host:port/database?name=value, and the login in `user` and `password`");
      }
      properties.put("loginTimeout", Integer.toString(SECONDS_TO_CONNECT));
    }
    Connection connection = findDriver().connect(url, properties);
    try {
      precaution(() -> connection.setReadOnly(true));
      precaution(
          () ->
              connection.setNetworkTimeout(
                  Runnable::run,
                  (int)
                      Math.min(
                          Integer.MAX_VALUE,
                          Math.max(limit.toMillis(), SECONDS_TO_CONNECT * 1000L))));
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  private void precaution(ThrowingRunnable<SQLException> setting) throws SQLException {
    try {
      setting.run();
    } catch (SQLFeatureNotSupportedException onlyAPrecaution) {
      LoggerFactory.getLogger(Login.class).debug("{} takes no limits", this);
    }
  }

  /** The driver's complaint on one line, without any secret. */
  String describe(SQLException error) {
    String message = String.valueOf(error.getMessage()).replace(url, toString());
    List<String> secrets =
        SECRET_IN_URL
            .matcher(url)
            .results()
            .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
            .toList();
    for (String secret :
        Stream.concat(Stream.ofNullable(password), secrets.stream())
            .filter(text -> !text.isEmpty())
            .toList()) {
      message = message.replace(secret, "***");
    }
    return Wording.printable(message.replaceAll("\\s+", " ").strip());
  }

  /** The URL without its parameters, and without whatever stands before an @. */
  @Override
  public String toString() {
    return url.replaceFirst("//[^/=]*@", "//")
        .replaceFirst("[?;&].*", "")
        .replaceFirst("^(jdbc:[\\w:]*:(?://)?).*@", "$1")
        .replaceFirst("[/:,(]*\\w+=.*", "");
  }

  /**
   * Not through DriverManager, which knows only the drivers of the class loader that came first.
   */
  private Driver findDriver() throws SQLException {
    ClassLoader classes =
        driver == null
            ? Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Login.class.getClassLoader())
            : DRIVER_JARS.computeIfAbsent(driver, Login::load);
    for (Driver found : ServiceLoader.load(Driver.class, classes)) {
      if (found.acceptsURL(url)) {
        return found;
      }
    }
    throw new InputException(
        toString(),
        driver == null
            ? "no JDBC driver takes this URL; check it, or name the driver's jar in `driver`"
            : "there is no JDBC driver for this URL in " + driver);
  }

  private static ClassLoader load(String jar) {
    try {
      return new URLClassLoader(
          new URL[] {Path.of(jar).toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    } catch (MalformedURLException e) {
      throw InputException.at(jar, e);
    }
  }
}
