package dev.loopless.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.junit.jupiter.api.Test;

/** The protocol byte by byte, with no client library between. */
final class LifecycleTest {
  private static final String INITIALIZE = "'method':'initialize','params':{'capabilities':{}}";
  private static final String DOCUMENT = "'textDocument':{'uri':'untitled:a'}";

  private record Session(int exitCode, Map<Integer, JsonObject> replies) {
    int error(int id) {
      return replies.get(id).getAsJsonObject("error").get("code").getAsInt();
    }
  }

  private static Session session(String... messages) throws IOException, InterruptedException {
    Process server = Editor.start();
    try (OutputStream in = server.getOutputStream()) {
      for (String message : messages) {
        String json = "{'jsonrpc':'2.0'," + message + "}";
        in.write(
            ("Content-Length: "
                    + json.getBytes(UTF_8).length
                    + "\r\n\r\n"
                    + json.replace('\'', '"'))
                .getBytes(UTF_8));
      }
    }
    byte[] out = server.getInputStream().readAllBytes();
    Map<Integer, JsonObject> replies = new HashMap<>();
    Matcher header =
        Pattern.compile("Content-Length: (\\d+)\r\n\r\n").matcher(new String(out, ISO_8859_1));
    for (int at = 0; at < out.length; ) {
      assertThat(header.region(at, out.length).lookingAt())
          .as("only messages are written")
          .isTrue();
      int length = Integer.parseInt(header.group(1));
      JsonObject reply =
          JsonParser.parseString(new String(out, header.end(), length, UTF_8)).getAsJsonObject();
      if (reply.has("id")) {
        replies.put(reply.get("id").getAsInt(), reply);
      }
      at = header.end() + length;
    }
    return new Session(server.waitFor(), replies);
  }

  @Test
  void everyRequestGetsAReplyAndShutdownEndsWell() throws Exception {
    Session session =
        session(
            "'id':1,'method':'textDocument/documentSymbol','params':{" + DOCUMENT + "}",
            "'id':2," + INITIALIZE,
            "'method':'textDocument/didOpen','params':{'textDocument':{'uri':'untitled:a','languageId':'matexpr','version':1,'text':'θ = 1'}}",
            "'method':'$/setTrace','params':{'value':'off'}",
            "'id':3,'method':'textDocument/documentSymbol','params':{" + DOCUMENT + "}",
            "'id':4,'method':'textDocument/foldingRange','params':{" + DOCUMENT + "}",
            "'id':5,'method':'textDocument/hover','params':{" + DOCUMENT + "}",
            "'id':6,'method':'textDocument/definition','params':{"
                + DOCUMENT
                + ",'position':{'line':9,'character':9}}",
            "'id':7,'method':'textDocument/hover','params':{"
                + DOCUMENT
                + ",'position':{'line':0,'character':0}}",
            "'method':'$/cancelRequest','params':{'id':7}",
            "'id':8,'method':'shutdown'",
            "'id':9,'method':'textDocument/documentSymbol','params':{" + DOCUMENT + "}",
            "'method':'exit'");
    assertThat(session.exitCode()).isZero();
    assertThat(session.replies()).containsOnlyKeys(1, 2, 3, 4, 5, 6, 7, 8, 9);
    assertThat(session.error(1)).isEqualTo(ResponseErrorCode.ServerNotInitialized.getValue());
    assertThat(session.replies().get(3).toString()).contains("\"θ\"", "\"location\"");
    assertThat(session.error(4)).isEqualTo(ResponseErrorCode.MethodNotFound.getValue());
    assertThat(session.error(5)).isEqualTo(ResponseErrorCode.InvalidParams.getValue());
    assertThat(session.replies().get(6).getAsJsonArray("result")).isEmpty();
    assertThat(session.replies().get(8).get("result").isJsonNull()).isTrue();
    assertThat(session.error(9)).isEqualTo(ResponseErrorCode.InvalidRequest.getValue());
  }

  @Test
  void anEditorThatGoesAwayEndsTheServer() throws Exception {
    assertThat(session("'id':1," + INITIALIZE).exitCode()).isEqualTo(1);
  }

  @Test
  void exitWithoutShutdownIsAFailure() throws InterruptedException {
    try (Editor editor = new Editor()) {
      editor.server.exit();
      assertThat(editor.process.waitFor()).isEqualTo(1);
    }
  }
}
