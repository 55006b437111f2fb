package dev.loopless.classroom.play;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A headless Chromium, driven through chromedriver by the W3C WebDriver protocol. */
final class Browser implements AutoCloseable {
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private final String session;

  Browser(Path profile) throws Exception {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    String port =
        driver
            .inputReader(UTF_8)
            .lines()
            .flatMap(line -> STARTED.matcher(line).results())
            .findFirst()
            .orElseThrow()
            .group(1);
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
                "--window-size=1440,1000",
                "--user-data-dir=" + profile));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    Map<String, Object> wanted =
        Map.of(
            "goog:chromeOptions", Map.of("args", flags),
            "goog:loggingPrefs", Map.of("browser", "WARNING"),
            "timeouts", Map.of("implicit", PATIENCE.toMillis()));
    String sessions = "http://127.0.0.1:" + port + "/session";
    try {
      JsonElement made = post(sessions, Map.of("capabilities", Map.of("alwaysMatch", wanted)));
      session = sessions + "/" + made.getAsJsonObject().get("sessionId").getAsString();
    } catch (Exception | AssertionError e) {
      driver.destroy();
      throw e;
    }
  }

  void open(String url) throws Exception {
    post(session + "/url", Map.of("url", url));
  }

  /** Waits until an XPath finds an element, and gives that element's address. */
  String await(String xpath) throws Exception {
    JsonObject found =
        post(session + "/element", Map.of("using", "xpath", "value", xpath)).getAsJsonObject();
    return session + "/element/" + found.asMap().values().iterator().next().getAsString();
  }

  void click(String xpath) throws Exception {
    post(await(xpath) + "/click", Map.of());
  }

  void replaceText(String xpath, String text) throws Exception {
    String field = await(xpath);
    post(field + "/clear", Map.of());
    post(field + "/value", Map.of("text", text));
  }

  /** The text of each element that a CSS selector finds. */
  List<String> texts(String selector) throws Exception {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return post(session + "/execute/sync", Map.of("script", script, "args", List.of(selector)))
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  /** Script errors, failed loads and breaches of the page's content policy. */
  JsonArray complaints() throws Exception {
    return post(session + "/se/log", Map.of("type", "browser")).getAsJsonArray();
  }

  void screenshot(Path file) throws Exception {
    String png = send(HttpRequest.newBuilder(URI.create(session + "/screenshot"))).getAsString();
    Files.write(file, Base64.getDecoder().decode(png));
  }

  private JsonElement post(String url, Map<String, ?> body) throws Exception {
    return send(
        HttpRequest.newBuilder(URI.create(url))
            .POST(HttpRequest.BodyPublishers.ofString(new Gson().toJson(body))));
  }

  private JsonElement send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
  }

  @Override
  public void close() throws IOException {
    try {
      send(HttpRequest.newBuilder(URI.create(session)).DELETE());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      driver.destroy();
    }
  }
}
