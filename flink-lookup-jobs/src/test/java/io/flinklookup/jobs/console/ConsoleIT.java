package io.flinklookup.jobs.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.cli.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console, in a real browser. */
final class ConsoleIT {
  private static final String SCRIPT =
      "<script>window.ran=1</script><img src=x onerror=window.ran=1>";

  @TempDir Path folder;

  @Test
  void aTableIsCreatedAskedAndBuiltIntoAJobThatRuns() throws Exception {
    var work = new Workspace(folder);
    Path example = Path.of("../docs/examples/orders");
    String prices = Files.readString(example.resolve("prices.csv"));
    work.file("prices.csv", prices + "tea,soon,3.60\n");
    try (var browser = new Browser(folder);
        var server = new ConsoleServer(0, new Workbench(null, folder + "/reference"))) {
      browser.open(server.address());
      browser.expect("main", "No tables yet");
      browser.photograph("empty");
      browser.press("Create a table");
      upload(browser, 1);
      browser.type("#create [name=name]", "prices");
      browser.expect("#create fieldset", "sku", "string");
      browser.click("#create [name=key][value=sku]");
      browser.click("#create [name=history] option:nth-child(2)");
      browser.click("#create [name=effective] option:nth-child(3)");
      browser.expect("#yaml", "version: latest", "key: [sku]", "effective: valid_from");
      browser.press("Create");
      browser.expect("#created", "prices@1/prices.csv:7", "soon");
      browser.photograph("failed-load");
      assertThat(work.cli("table list --catalog ./reference").out()).isEmpty();

      work.file("prices.csv", prices + "html,2026-01-01," + SCRIPT + "\n");
      upload(browser, 2);
      browser.element("#create [name=name]").sendKeys(Keys.ENTER);
      browser.expect("#created", "Created prices: version 2, 4 distinct keys");
      browser.press("Open it");
      browser.type("[name=at]", "2026-02-10");
      browser.type("form:has(#look) [name=key]", "tea", Keys.ENTER);
      browser.expect("#answer", "prices@2/prices.csv:2", "lookup time");
      browser.expect(".span.current", "3.20");
      browser.photograph("tables");
      browser.type("[name=key]", "html", Keys.ENTER);
      browser.expect(".found", SCRIPT);

      browser.press("Build a lookup");
      browser.type(
          "[name=events]",
          Files.readString(example.resolve("orders.jsonl"))
              + "{\"order\":7,\"sku\":\"Tea \",\"store\":\"007\",\"placed_at\":\"2026-03-02T09:00:00Z\"}\n");
      browser.click("[name=time] option:nth-child(5)");
      browser.expect("#rate", "57%");
      browser.click("#events tbody tr:nth-child(13)");
      browser.expect("#events", "ignore-case", "trim");
      browser.photograph("build");
      browser
          .element("[name=events]")
          .sendKeys("{\"order\":8,\"sku\":\"html\",\"placed_at\":\"2026-03-02\"}");
      browser.choose("[name=offset]", "-");
      browser.click("[name=filter]");
      browser.type("[name=into]", "found");
      browser.expect("#job", "offset: -5m", "on-miss: drop", "into: found");
      browser.expect("#events", SCRIPT, "dropped");
      browser.click("[name=show][value=placed_at]");
      assertThat(browser.element("#events thead").getText()).doesNotContain("placed_at");
      assertThat(browser.evaluate("window.ran")).isNull();
      assertThat(
              (List<?>)
                  browser.evaluate(
                      "performance.getEntriesByType('resource').map(entry => entry.name)"))
          .isNotEmpty()
          .allMatch(name -> name.toString().startsWith(server.address()));
      browser.press("Download job.yaml");
      browser.press("Download events.jsonl");
      Browser.eventually(
          () ->
              assertThat(List.of("job.yaml", "events.jsonl"))
                  .allSatisfy(name -> assertThat(folder.resolve(name)).isNotEmptyFile()));
    }
    work.cli("run ./job.yaml").succeeded();
    assertThat(work.records("enriched"))
        .extracting(event -> event.at("/found/price").asText())
        .containsExactly("3.20", "3.20", "4.10", "4.40", SCRIPT);
  }

  @Test
  void aJobsOwnTablesGoIntoTheFileWithoutTheirSecrets() throws Exception {
    String url = "jdbc:h2:" + folder + "/database";
    try (Connection connection = DriverManager.getConnection(url, "sa", "hunter2");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t AS SELECT 'a' k, 1 v");
    }
    new Workspace(folder)
        .file("e.csv", "k\na\n")
        .file(
            "job.yaml",
            "{tables: {t: {key: k, jdbc: {url: '"
                + url
                + "', user: sa, password: hunter2, table: t}}, unused: {path: e.csv}}, input: {path: e.csv, nulls: ['${PATH}']}, output: {path: out}}");
    try (var server = new ConsoleServer(0, new Workbench(folder.resolve("job.yaml"), null))) {
      assertThat(post(server, "/api/events", "HOST", "http://HOST", "{}"))
          .contains("200 OK", "{\\\"k\\\":\\\"a\\\"}");
      assertThat(
              post(
                  server,
                  "/api/preview",
                  "HOST",
                  "http://HOST",
                  "{\"lookup\": {\"table\": \"t\", \"key\": \"k\", \"take\": [\"v\"]}, \"events\": \"{\\\"k\\\":\\\"a\\\"}\"}"))
          .contains("\"hit\"", "password: ${T_PASSWORD}", "path: " + folder + "/e.csv", "${PATH}")
          .doesNotContain("hunter2", "unused");
    }
  }

  @Test
  void onlyItsOwnPageIsAnsweredAndOnlyTheCatalogIsRead() throws IOException {
    new Workspace(folder).upload("r", "r.csv", "k\n1\n");
    try (var server = new ConsoleServer(0, new Workbench(null, folder + "/cat"))) {
      assertThat(post(server, "/api/state", "HOST", "http://HOST", "{}")).contains("200 OK");
      assertThat(post(server, "/api/state", "other.example", "http://other.example", "{}"))
          .contains(" 403 ");
      assertThat(post(server, "/api/state", "HOST", "http://other.example", "{}"))
          .contains(" 403 ");
      assertThat(
              post(
                  server,
                  "/api/create",
                  "HOST",
                  "http://HOST",
                  "{\"name\":\"t\",\"yaml\":\"path: " + folder + "/upload/r.csv\"}"))
          .contains(" 400 ", "has no place in a catalog");
      assertThat(
              post(
                  server,
                  "/api/create",
                  "HOST",
                  "http://HOST",
                  "{\"name\":\"t\",\"yaml\":\"resource: {name: '${PATH}', version: 1}\"}"))
          .contains("PATH is not set");
      assertThat(post(server, "/api/upload?resource=r&file=..%2Fx.csv", "HOST", "http://HOST", "k"))
          .contains(" 400 ");
      assertThat(
              exchange(
                  server,
                  "POST /api/upload?resource=r&file=x.csv HTTP/1.1\r\nHost: HOST\r\nOrigin: http://HOST\r\nContent-Length: 536870913\r\n\r\n"))
          .contains(" 413 ", "512 MB");
      assertThat(exchange(server, "GET /../cli/Main.class HTTP/1.1\r\nHost: HOST\r\n\r\n"))
          .contains(" 404 ");
    }
  }

  private void upload(Browser browser, int version) {
    browser.type("#upload [name=resource]", "prices");
    browser.type("#upload [name=file]", folder + "/prices.csv");
    browser.press("Upload");
    browser.expect("#uploaded", "Stored version " + version);
  }

  private static String post(
      ConsoleServer server, String path, String host, String origin, String body)
      throws IOException {
    return exchange(
        server,
        "POST %s HTTP/1.1\r\nHost: %s\r\nOrigin: %s\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(path, host, origin, body.length(), body));
  }

  /** By hand, since HTTP clients choose the Host header themselves. */
  private static String exchange(ConsoleServer server, String request) throws IOException {
    URI address = URI.create(server.address());
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), address.getPort())) {
      socket
          .getOutputStream()
          .write(request.replace("HOST", address.getAuthority()).getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
