package io.flinklookup.jobs.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.program.Trees;
import io.flinklookup.core.yaml.DefinitionException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Serves the pages and their requests on loopback, to those pages alone. */
public final class ConsoleServer implements AutoCloseable {
  private static final int MOST_REQUEST_BYTES = 1 << 20;
  private static final Pattern PAGE = Pattern.compile("/([a-z]+\\.(html|css|js|svg))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private final HttpServer server;
  private final ExecutorService threads = Executors.newFixedThreadPool(4);
  private final Workbench bench;
  private final Set<String> hosts;
  private final Map<String, Request> requests;

  /** Takes a request's JSON, and gives the fields of the answer. */
  private interface Request {
    Json.Content answer(JsonNode body) throws IOException, InterruptedException;
  }

  /** A request that is turned away with a status of its own. */
  static final class Refusal extends InputException {
    private static final long serialVersionUID = 1L;

    final int status;

    Refusal(int status, String message) {
      super(message);
      this.status = status;
    }
  }

  public ConsoleServer(int port, Workbench bench) throws IOException {
    this.bench = bench;
    var tables = new TableRequests(bench);
    var catalog = new CatalogRequests(bench);
    var lookups = new LookupRequests(bench);
    this.requests =
        Map.of(
            "/api/state",
            tables::state,
            "/api/table",
            tables::describe,
            "/api/get",
            tables::get,
            "/api/columns",
            catalog::columns,
            "/api/draft",
            catalog::draft,
            "/api/create",
            catalog::create,
            "/api/events",
            lookups::events,
            "/api/preview",
            lookups::preview);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    hosts =
        Set.of(
            "127.0.0.1:" + server.getAddress().getPort(),
            "localhost:" + server.getAddress().getPort());
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    bench.keep(null);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        route(exchange);
      } catch (Refusal e) {
        fail(exchange, e.status, e);
      } catch (InputException
          | DefinitionException
          | BadValueException
          | IllegalArgumentException e) {
        fail(exchange, HttpURLConnection.HTTP_BAD_REQUEST, e);
      } catch (RuntimeException | InterruptedException | OutOfMemoryError e) {
        LoggerFactory.getLogger(ConsoleServer.class).warn("A request of the console failed", e);
        fail(exchange, HttpURLConnection.HTTP_INTERNAL_ERROR, e);
      }
    }
  }

  private void route(HttpExchange exchange) throws IOException, InterruptedException {
    String path = exchange.getRequestURI().getPath();
    boolean asks = path.startsWith("/api/");
    requireOwnPage(exchange.getRequestHeaders(), asks);
    if (!exchange.getRequestMethod().equals(asks ? "POST" : "GET")) {
      throw new Refusal(HttpURLConnection.HTTP_BAD_METHOD, "wrong method");
    }
    Request request = requests.get(path);
    if (path.equals("/api/upload")) {
      sendJson(exchange, HttpURLConnection.HTTP_OK, new CatalogRequests(bench).upload(exchange));
    } else if (request != null) {
      byte[] body = exchange.getRequestBody().readNBytes(MOST_REQUEST_BYTES + 1);
      if (body.length > MOST_REQUEST_BYTES) {
        throw new Refusal(
            HttpURLConnection.HTTP_ENTITY_TOO_LARGE,
            "a request may hold at most 1 MB; use fewer sample events");
      }
      sendJson(
          exchange,
          HttpURLConnection.HTTP_OK,
          request.answer(
              Trees.of(
                  JsonScanner.parse(Slice.of(body.length == 0 ? "{}".getBytes(UTF_8) : body)))));
    } else {
      sendPage(exchange, PAGE.matcher(path.equals("/") ? "/index.html" : path));
    }
  }

  /**
   * The host stops another site that has rebound its name to this machine. A browser sends the
   * origin with every POST.
   */
  private void requireOwnPage(Headers headers, boolean asks) {
    String host = headers.getFirst("Host");
    String origin = headers.getFirst("Origin");
    if (host == null
        || !hosts.contains(host)
        || (origin == null ? asks : !origin.equals("http://" + host))) {
      throw new Refusal(
          HttpURLConnection.HTTP_FORBIDDEN,
          "the console answers only its own page, at " + address());
    }
  }

  private static void sendPage(HttpExchange exchange, Matcher name) throws IOException {
    try (InputStream page =
        name.matches() ? ConsoleServer.class.getResourceAsStream(name.group(1)) : null) {
      if (page == null) {
        throw new Refusal(HttpURLConnection.HTTP_NOT_FOUND, "there is no such page");
      }
      send(
          exchange,
          HttpURLConnection.HTTP_OK,
          requireNonNull(TYPES.get(name.group(2))),
          page.readAllBytes());
    }
  }

  private static void fail(HttpExchange exchange, int status, Throwable error) throws IOException {
    sendJson(
        exchange,
        status,
        json ->
            json.writeStringField("error", Objects.toString(error.getMessage(), error.toString())));
  }

  private static void sendJson(HttpExchange exchange, int status, Json.Content fields)
      throws IOException {
    send(exchange, status, "application/json", Json.prettyObject(fields).getBytes(UTF_8));
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", type + "; charset=utf-8");
    headers.set(
        "Content-Security-Policy",
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }
}
