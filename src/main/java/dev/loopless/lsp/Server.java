package dev.loopless.lsp;

import dev.loopless.front.api.Outcome;
import dev.loopless.lang.Languages;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The language server, from {@code initialize} to {@code exit}. */
public final class Server implements LanguageServer {
  private static final String WATCHED_FILES =
      "**/{*" + String.join(",*", Languages.compiledExtensions()) + ",loopless.toml}";

  private final Threads threads;
  private final Folders folders = new Folders();
  private final OpenDocuments workspace;
  private final CompletableFuture<Void> exited = new CompletableFuture<>();
  private @Nullable LanguageClient editor;
  private volatile Abilities abilities = new Abilities(new ClientCapabilities());

  private Server(Threads threads) {
    this.threads = threads;
    workspace =
        new OpenDocuments(
            threads,
            new Problems(found -> editor().publishDiagnostics(found), () -> abilities),
            this::repaint);
  }

  /**
   * Serves one editor until it says {@code exit} or goes away. As the protocol asks, that is a
   * success only after {@code shutdown}.
   *
   * @param factory makes daemon threads with stacks deep enough for the compiler
   */
  public static Outcome serve(
      InputStream in, OutputStream out, PrintWriter log, ThreadFactory factory) {
    Server server = new Server(new Threads(factory, log));
    Lifecycle lifecycle = new Lifecycle();
    ExecutorService reader = Executors.newSingleThreadExecutor(factory);
    Launcher<LanguageClient> launcher =
        new LSPLauncher.Builder<LanguageClient>()
            .setLocalService(server)
            .setRemoteInterface(LanguageClient.class)
            .setInput(in)
            .setOutput(out)
            .setExecutorService(reader)
            .wrapMessages(lifecycle::guard)
            .setExceptionHandler(Server::responseError)
            .create();
    server.editor = launcher.getRemoteProxy();
    Future<Void> unused = launcher.startListening();
    // The reader is free again when the input ends.
    reader.execute(server::exit);
    server.exited.join();
    return lifecycle.wasShutDown() ? Outcome.SUCCESS : Outcome.FAILED;
  }

  /** LSP4J has a method for every request, and those that are not offered here throw. */
  private static ResponseError responseError(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
            .anyMatch(UnsupportedOperationException.class::isInstance)
        ? new ResponseError(ResponseErrorCode.MethodNotFound, "loopless does not offer this", null)
        : RemoteEndpoint.DEFAULT_EXCEPTION_HANDLER.apply(thrown);
  }

  private void repaint() {
    if (abilities.refreshesHints()) {
      CompletableFuture<?> unused = editor().refreshInlayHints();
    }
    if (abilities.refreshesTokens()) {
      CompletableFuture<?> unused = editor().refreshSemanticTokens();
    }
  }

  private LanguageClient editor() {
    return Objects.requireNonNull(editor);
  }

  @Override
  @SuppressWarnings("deprecation") // Older editors send only rootUri.
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    abilities = new Abilities(params.getCapabilities());
    Stream.ofNullable(params.getWorkspaceFolders())
        .flatMap(List::stream)
        .map(WorkspaceFolder::getUri)
        .forEach(folders::add);
    Stream.ofNullable(params.getRootUri()).forEach(folders::add);
    WorkspaceFoldersOptions several = new WorkspaceFoldersOptions();
    several.setSupported(true);
    several.setChangeNotifications(true);
    ServerCapabilities offered = Requests.capabilities(abilities);
    offered.setWorkspace(new WorkspaceServerCapabilities(several));
    ServerInfo self =
        new ServerInfo("loopless", Server.class.getPackage().getImplementationVersion());
    return CompletableFuture.completedFuture(new InitializeResult(offered, self));
  }

  @Override
  public void initialized(InitializedParams params) {
    if (abilities.watchesFiles()) {
      var watchers =
          new DidChangeWatchedFilesRegistrationOptions(
              List.of(new FileSystemWatcher(Either.forLeft(WATCHED_FILES))));
      Registration registration =
          new Registration("files", "workspace/didChangeWatchedFiles", watchers);
      CompletableFuture<?> unused =
          editor().registerCapability(new RegistrationParams(List.of(registration)));
    } else {
      threads.repeat(workspace::lookAtDisk);
    }
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    threads.later(workspace::shutDown);
    return threads.answer(() -> CompletableFuture.completedFuture(null));
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public void exit() {
    threads.later(() -> exited.complete(null));
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return new Requests(threads, workspace, folders, () -> abilities);
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new DiskEvents(threads, workspace, folders);
  }
}
