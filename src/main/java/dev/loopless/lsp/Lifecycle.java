package dev.loopless.lsp;

import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/** Lets messages through only between {@code initialize} and {@code shutdown}. */
final class Lifecycle {
  private enum Phase {
    STARTING,
    SERVING,
    SHUT_DOWN
  }

  private volatile Phase phase = Phase.STARTING;
  private @Nullable MessageConsumer outgoing;

  boolean wasShutDown() {
    return phase == Phase.SHUT_DOWN;
  }

  /** LSP4J passes the outgoing side of the connection through this, and then the incoming one. */
  MessageConsumer guard(MessageConsumer side) {
    if (outgoing == null) {
      outgoing = side;
      return side;
    }
    return new ReflectiveMessageValidator(gate(side, outgoing));
  }

  /** A request that is kept out gets an error, and a notification is dropped. */
  private MessageConsumer gate(MessageConsumer server, MessageConsumer editor) {
    return message -> {
      if (message instanceof RequestMessage request) {
        ResponseError refusal = admit(request.getMethod());
        if (refusal != null) {
          ResponseMessage response = new ResponseMessage();
          response.setRawId(request.getRawId());
          response.setError(refusal);
          editor.consume(response);
          return;
        }
      } else if (message instanceof NotificationMessage notice
          && phase != Phase.SERVING
          && !notice.getMethod().equals("exit")) {
        return;
      }
      server.consume(message);
    };
  }

  private @Nullable ResponseError admit(String method) {
    boolean initializes = method.equals("initialize");
    if (phase == Phase.STARTING && !initializes) {
      return new ResponseError(
          ResponseErrorCode.ServerNotInitialized, "initialize comes first", null);
    } else if (phase == Phase.SHUT_DOWN) {
      return new ResponseError(
          ResponseErrorCode.InvalidRequest, "only exit follows shutdown", null);
    } else if (phase == Phase.SERVING && initializes) {
      return new ResponseError(ResponseErrorCode.InvalidRequest, "initialize comes once", null);
    }
    phase = method.equals("shutdown") ? Phase.SHUT_DOWN : Phase.SERVING;
    return null;
  }
}
