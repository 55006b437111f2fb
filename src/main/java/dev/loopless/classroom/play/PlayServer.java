package dev.loopless.classroom.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Serves a {@link Workbench} to a browser on this machine, and to nobody else. Listening on the
 * loopback address shuts out other machines. The headers Host and Origin shut out other sites that
 * the browser has open, also one that points its own name at this address. A random key in the
 * page's address shuts out the machine's other users.
 */
public final class PlayServer implements AutoCloseable {
  private static final String ADDRESS = "127.0.0.1";
  private static final int MOST_REQUEST_BYTES = 1_000_000;
  private static final int THREADS = 4;
  private static final long STACK_BYTES = 1L << 28;
  private static final String TEXT = "text/plain";
  private static final String SCRIPT = "text/javascript";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private record Resource(String name, String type) {}

  private static final Map<String, Resource> FILES =
      Map.of(
          "/", new Resource("index.html", "text/html"),
          "/play.css", new Resource("play.css", "text/css"),
          "/play.js", new Resource("play.js", SCRIPT),
          "/railroad.js",
              new Resource(
                  "/META-INF/resources/webjars/railroad-diagrams/1.0.0/railroad-diagrams.js",
                  SCRIPT));

  private record Reply(int status, String type, String body) {
    static Reply refusal(int status, String reason) {
      return new Reply(status, TEXT, reason);
    }
  }

  private final Gson gson = new Gson();
  private final String key = UUID.randomUUID().toString();
  private final Map<String, Function<Workbench.Draft, Object>> actions;
  private final HttpServer server;
  private final ExecutorService threads;
  private final PrintWriter log;

  /**
   * Starts to listen.
   *
   * @param port 0 for any that is free
   * @param log where a bug in loopless is reported
   */
  public PlayServer(Workbench workbench, int port, PrintWriter log) {
    this.log = log;
    actions =
        Map.of(
            "/open", unused -> workbench.open(),
            "/analyse", workbench::analyse,
            "/check", workbench::check,
            "/save", workbench::save);
    try {
      server =
          HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(ADDRESS)[0], port), 0);
    } catch (IOException e) {
      throw new DiagnosticException(null, "cannot listen on port " + port + ": " + e.getMessage());
    }
    threads =
        Executors.newFixedThreadPool(THREADS, task -> new Thread(null, task, "play", STACK_BYTES));
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** The page. A browser keeps what follows the # to itself, and the page's script sends it. */
  public String url() {
    return "http://" + ADDRESS + ":" + server.getAddress().getPort() + "/#" + key;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = reply(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type() + "; charset=utf-8");
      headers.set("Content-Security-Policy", POLICY);
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cache-Control", "no-store");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(reply.status(), -1);
      } else {
        byte[] body = reply.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply reply(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    if (!isFromOwnPage(headers)) {
      return Reply.refusal(403, "this server answers only its own page");
    }
    String path = exchange.getRequestURI().getRawPath();
    Resource file = FILES.get(path);
    if (file != null && Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      return new Reply(200, file.type(), SourceFile.resource(PlayServer.class, file.name()).text());
    }
    Function<Workbench.Draft, Object> action = actions.get(path);
    if (action == null || !exchange.getRequestMethod().equals("POST")) {
      return Reply.refusal(404, "there is no such page");
    }
    String given = String.valueOf(headers.getFirst("Loopless-Key"));
    if (!MessageDigest.isEqual(given.getBytes(UTF_8), key.getBytes(UTF_8))) {
      return Reply.refusal(403, "open the whole address that 'loopless exercise play' printed");
    }
    byte[] body = exchange.getRequestBody().readNBytes(MOST_REQUEST_BYTES + 1);
    return body.length > MOST_REQUEST_BYTES
        ? Reply.refusal(413, "the grammar and the text are too large")
        : perform(action, new String(body, UTF_8));
  }

  private boolean isFromOwnPage(Headers headers) {
    int port = server.getAddress().getPort();
    String host = String.valueOf(headers.getFirst("Host"));
    String origin = headers.getFirst("Origin");
    return (host.equals(ADDRESS + ":" + port) || host.equals("localhost:" + port))
        && (origin == null || origin.equals("http://" + host));
  }

  private Reply perform(Function<Workbench.Draft, Object> action, String request) {
    try {
      Workbench.Draft draft = gson.fromJson(request, Workbench.Draft.class);
      if (draft == null || ObjectUtils.anyNull(draft.grammar(), draft.text())) {
        return Reply.refusal(400, "the request needs a grammar and a text");
      }
      return new Reply(200, "application/json", gson.toJson(action.apply(draft)));
    } catch (JsonParseException e) {
      return Reply.refusal(400, "the request is not JSON of the right form");
    } catch (DiagnosticException e) {
      return Reply.refusal(409, e.diagnostics().get(0).message());
    } catch (RuntimeException | StackOverflowError e) {
      e.printStackTrace(log);
      log.flush();
      return Reply.refusal(500, "internal error: this is a bug in loopless; please report it");
    }
  }
}
