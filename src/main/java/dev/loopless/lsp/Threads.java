package dev.loopless.lsp;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * The server's threads. One handles all messages in the order they came, and is alone in touching
 * documents. Slow work runs on others, which an edit interrupts.
 */
final class Threads {
  /** With two, one slow file does not hold up the rest. */
  private static final int BACKGROUND_THREADS = 2;

  private static final long LEAST_PAUSE_NANOSECONDS = 500_000_000;

  /** A repeated task rests this many times as long as it ran, however large a project is. */
  private static final int REST_PER_WORK = 20;

  private final ExecutorService inOrder;
  private final ExecutorService background;
  private final PrintWriter log;

  Threads(ThreadFactory factory, PrintWriter log) {
    this.log = log;
    inOrder = Executors.newSingleThreadExecutor(factory);
    background = Executors.newFixedThreadPool(BACKGROUND_THREADS, factory);
  }

  /** Runs a task after all that are waiting. */
  void later(Runnable task) {
    inOrder.execute(
        () -> {
          try {
            task.run();
          } catch (RuntimeException | Error e) {
            failure(e);
          }
        });
  }

  /** Runs a task in its turn again and again, with a pause between. */
  void repeat(Runnable task) {
    later(
        () -> {
          long start = System.nanoTime();
          task.run();
          long pause =
              Math.max(LEAST_PAUSE_NANOSECONDS, REST_PER_WORK * (System.nanoTime() - start));
          CompletableFuture.delayedExecutor(pause, TimeUnit.NANOSECONDS, inOrder)
              .execute(() -> repeat(task));
        });
  }

  /** Answers a request in its turn, unless the editor has cancelled it by then. */
  <T> CompletableFuture<T> answer(Supplier<CompletableFuture<T>> request) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    later(
        () -> {
          if (!reply.isDone()) {
            CompletableFuture<?> unused =
                CompletableFuture.completedFuture(request)
                    .thenCompose(Supplier::get)
                    .handle(
                        (result, e) ->
                            e == null
                                ? reply.complete(result)
                                : reply.completeExceptionally(refusal(e)));
          }
        });
    return reply;
  }

  /** Starts slow work. Cancelling the result interrupts it. */
  <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Future<?> task =
        background.submit(
            () -> {
              try {
                result.complete(work.get());
              } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
              }
            });
    CompletableFuture<?> unused =
        result.handle((value, e) -> result.isCancelled() && task.cancel(true));
    return result;
  }

  private ResponseErrorException refusal(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException ? Objects.requireNonNull(thrown.getCause()) : thrown;
    return new ResponseErrorException(
        cause instanceof CancellationException
            ? new ResponseError(ResponseErrorCode.ContentModified, "the document has changed", null)
            : new ResponseError(ResponseErrorCode.RequestFailed, failure(cause).message(), null));
  }

  /** What to tell the user when work ends by an exception. A bug of ours is logged too. */
  Diagnostic failure(Throwable cause) {
    if (cause instanceof DiagnosticException refused) {
      return refused.diagnostics().get(0);
    } else if (cause instanceof OutOfMemoryError) {
      return Diagnostic.error(null, "this file needs more memory than Java was given");
    }
    cause.printStackTrace(log);
    return Diagnostic.error(
        null, "internal error: this is a bug in loopless; please report it with the server's log");
  }
}
