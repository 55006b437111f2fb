package dev.loopless.lsp;

import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Routes what the editor says about files and folders. */
record DiskEvents(Threads threads, OpenDocuments workspace, Folders folders)
    implements WorkspaceService {
  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    if (params.getChanges().stream().anyMatch(event -> Uris.path(event.getUri()).isPresent())) {
      threads.later(workspace::reload);
    }
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    threads.later(
        () -> {
          params.getEvent().getRemoved().forEach(folder -> folders.remove(folder.getUri()));
          params.getEvent().getAdded().forEach(folder -> folders.add(folder.getUri()));
        });
  }

  /** The server has no settings. */
  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}
}
