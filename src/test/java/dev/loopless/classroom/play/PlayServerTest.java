package dev.loopless.classroom.play;

import static dev.loopless.testing.Folders.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.Task;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayServerTest {
  private static final Handout HANDOUT =
      new Handout(
          "a",
          new Task(new SourceFile("a.md", "# A\n\n<script>1</script> [x](javascript:go)\n")),
          new SourceFile("A.g4", "grammar A; s : 'b' EOF ;"),
          List.of(),
          false,
          false,
          List.of(new Handout.Label("a", true, List.of(), List.of(), List.of())),
          List.of());

  @TempDir Path folder;
  private Path file;
  private PlayServer server;
  private URI url;

  private record Answer(int status, String body) {
    JsonObject json() {
      return JsonParser.parseString(body).getAsJsonObject();
    }
  }

  @BeforeEach
  void start() {
    file = folder.resolve("work/A.g4");
    server = new PlayServer(new Workbench(HANDOUT, file), 0, new PrintWriter(new StringWriter()));
    url = URI.create(server.url());
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** By a socket, since Java's HTTP client does not let a test choose the Host. */
  private Answer send(String line, String headers, String body) throws IOException {
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      String request =
          line
              + " HTTP/1.1\r\nConnection: close\r\n"
              + headers
              + "Content-Length: "
              + body.getBytes(UTF_8).length
              + "\r\n\r\n"
              + body;
      socket.getOutputStream().write(request.getBytes(UTF_8));
      String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return new Answer(
          Integer.parseInt(reply.split(" ", 3)[1]), reply.substring(reply.indexOf("\r\n\r\n") + 4));
    }
  }

  private String host() {
    return "Host: " + url.getAuthority() + "\r\n";
  }

  private String key() {
    return "Loopless-Key: " + url.getFragment() + "\r\n";
  }

  private Answer ask(String action, String grammar, String saved) throws IOException {
    return send(
        "POST " + action,
        host() + key(),
        new Gson().toJson(new Workbench.Draft(grammar, "a", saved)));
  }

  @Test
  void answersOnlyItsOwnPage() throws IOException {
    assertThat(url.getHost()).isEqualTo("127.0.0.1");
    assertThat(send("GET /", host(), "").body()).contains("<textarea");
    String save = "{\"grammar\":\"x\",\"text\":\"\"}";
    for (String headers :
        List.of(
            key(),
            key() + "Host: other.example:" + url.getPort() + "\r\n",
            key() + host() + "Origin: http://other.example\r\n",
            key() + host() + "Origin: null\r\n",
            key() + host() + "Origin: http://127.0.0.1:1\r\n",
            host(),
            host() + "Loopless-Key: guess\r\n")) {
      assertThat(send("POST /save", headers, save).status()).as(headers).isEqualTo(403);
    }
    assertThat(send("GET /", "Host: other.example\r\n", "").status()).isEqualTo(403);
    assertThat(file).doesNotExist();
    String own = key() + host() + "Origin: http://" + url.getAuthority() + "\r\n";
    assertThat(send("POST /save", own, save).status()).isEqualTo(200);
    assertThat(file).hasContent("x");
  }

  @Test
  void reachesNoOtherFile() throws IOException {
    write(folder, "Secret.g4", "lexer grammar Secret; HIDDEN : 'a' ;");
    write(folder, "work/A.g4", "");
    for (String path : List.of("/A.g4", "/../Secret.g4", "/PlayServer.class", "/save")) {
      assertThat(send("GET " + path, host() + key(), "").status()).isEqualTo(404);
    }
    String borrower = "parser grammar A; options { tokenVocab = '../Secret'; } s : . EOF ;";
    for (String action : List.of("/analyse", "/check")) {
      assertThat(ask(action, borrower, null).body())
          .contains("lies outside")
          .doesNotContain("HIDDEN");
    }
  }

  @Test
  void neverSavesOverAnotherEditorsWork() throws IOException {
    assertThat(ask("/save", "one", null).status()).isEqualTo(200);
    assertThat(ask("/save", "two", "one").status()).isEqualTo(200);
    write(folder, "work/A.g4", "elsewhere");
    assertThat(ask("/save", "three", "two").body()).contains("was changed elsewhere");
    assertThat(file).hasContent("elsewhere");
    assertThat(ask("/open", "", null).json().get("grammar").getAsString()).isEqualTo("elsewhere");
  }

  @Test
  void theTaskCannotRunScripts() throws IOException {
    assertThat(ask("/open", "", null).json().get("task").getAsString())
        .contains("<h1>A</h1>", "&lt;script&gt;")
        .doesNotContain("<script", "href=\"javascript");
  }

  @Test
  void refusesBadRequestsAndABusyPort() throws IOException {
    for (String body : List.of("", "{}", "[", "{\"grammar\":[]}")) {
      assertThat(send("POST /check", host() + key(), body).status()).as(body).isEqualTo(400);
    }
    assertThat(ask("/save", "x".repeat(50_001), null).body()).contains("larger than 50000 bytes");
    assertThat(Cli.run("exercise", "play", "lists", file, "--port", url.getPort()).err())
        .contains("cannot listen on port");
  }

  @Test
  void diagramsFollowTheRulesAsTheyAreWritten() {
    String grammar =
        """
        grammar G;
        e : <assoc=right> l=e '^' e # Power | (N | {true}? 'x')+ {act();} # Run | # Nothing ;
        N : D* ~('a' | 'b')? .*? -> skip ;
        fragment D : '0'..'9' ;
        """;
    assertThat(Railroad.diagrams(new SourceFile("G.g4", grammar)))
        .map(diagram -> diagram.rule() + " = " + show(diagram.track()))
        .containsExactly(
            "e = CHOICE[SEQUENCE[<e>, '^', <e>], ONE_OR_MORE[CHOICE[N, 'x']], SEQUENCE[]]",
            "N = SEQUENCE[ZERO_OR_MORE[<D>], OPTIONAL[~('a' | 'b')], ZERO_OR_MORE[anything]]",
            "D = '0'..'9'");
  }

  private static String show(Railroad part) {
    return switch (part.kind()) {
      case RULE -> "<" + part.label() + ">";
      case TERMINAL -> part.label();
      default -> part.kind() + part.parts().stream().map(PlayServerTest::show).toList().toString();
    };
  }
}
