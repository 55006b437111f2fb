package dev.loopless.lsp;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** A client of a real {@code loopless lsp}, which runs in a JVM of its own. */
final class Editor implements LanguageClient, AutoCloseable {
  /** Only so that a broken server fails a test, and does not hang it. */
  private static final long PATIENCE_SECONDS = 60;

  private static final String EVERYTHING =
      """
      {workspace: {inlayHint: {refreshSupport: true}, didChangeWatchedFiles: {dynamicRegistration: true}},
       textDocument: {
         documentSymbol: {hierarchicalDocumentSymbolSupport: true},
         hover: {contentFormat: [markdown, plaintext]},
         completion: {completionItem: {snippetSupport: true, documentationFormat: [markdown]},
                      completionItemKind: {valueSet: [1]}},
         signatureHelp: {signatureInformation: {documentationFormat: [markdown],
                                                parameterInformation: {labelOffsetSupport: true}}},
         rename: {prepareSupport: true},
         publishDiagnostics: {relatedInformation: true}}}
      """;

  private static @Nullable Editor shared;

  final AtomicInteger repaints = new AtomicInteger();
  final BlockingQueue<Registration> registrations = new LinkedBlockingQueue<>();
  final Process process;
  final LanguageServer server;
  private final Map<String, BlockingQueue<PublishDiagnosticsParams>> published =
      new ConcurrentHashMap<>();
  private final List<Buffer> buffers = new ArrayList<>();
  private InitializeResult initialized;

  Editor() {
    process = start();
    Launcher<LanguageServer> launcher =
        LSPLauncher.createClientLauncher(this, process.getInputStream(), process.getOutputStream());
    Future<Void> unused = launcher.startListening();
    server = launcher.getRemoteProxy();
  }

  static Process start() {
    List<String> command = Cli.inOwnJvm(List.of(), "lsp", "--stdio");
    try {
      return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One server for all tests. It ends with its input, when their JVM does. */
  static synchronized Editor shared() {
    if (shared == null) {
      shared = new Editor();
      shared.initialize(EVERYTHING);
    }
    return shared;
  }

  void initialize(String capabilities) {
    InitializeParams params = new InitializeParams();
    params.setCapabilities(
        new MessageJsonHandler(Map.of())
            .getGson()
            .fromJson(capabilities, ClientCapabilities.class));
    initialized = await(server.initialize(params));
    server.initialized(new InitializedParams());
  }

  ServerCapabilities capabilities() {
    return initialized.getCapabilities();
  }

  static <T> T await(Future<T> reply) {
    try {
      return reply.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw (RuntimeException) e.getCause();
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  /** Opens a document that has never been saved. */
  Buffer open(String language, String text) {
    return open("untitled:Untitled-" + buffers.size(), language, text);
  }

  Buffer open(Path path, String text) {
    return open(path.toUri().toString(), "", text);
  }

  Buffer open(String uri, String language, String text) {
    Buffer buffer = new Buffer(this, uri, language, text);
    buffers.add(buffer);
    return buffer;
  }

  /** Skips the diagnostics of a file until some fit. */
  List<Diagnostic> diagnostics(String uri, Predicate<PublishDiagnosticsParams> fits) {
    try {
      while (true) {
        PublishDiagnosticsParams next = queue(uri).poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (fits.test(Objects.requireNonNull(next, "no diagnostics came for " + uri))) {
          return next.getDiagnostics();
        }
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  BlockingQueue<PublishDiagnosticsParams> queue(String uri) {
    return published.computeIfAbsent(uri, unused -> new LinkedBlockingQueue<>());
  }

  void closeBuffers() {
    buffers.forEach(Buffer::close);
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams params) {
    queue(params.getUri()).add(params);
  }

  @Override
  public CompletableFuture<Void> refreshInlayHints() {
    repaints.incrementAndGet();
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> registerCapability(RegistrationParams params) {
    registrations.addAll(params.getRegistrations());
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void telemetryEvent(Object event) {}

  @Override
  public void showMessage(MessageParams message) {}

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void logMessage(MessageParams message) {}

  @Override
  public void close() {
    process.destroy();
  }
}
