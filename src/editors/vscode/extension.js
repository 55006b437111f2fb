// Starts `loopless lsp` for our languages, and again when the command's setting changes.
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

const documentSelector = ['matexpr', 'uir', 'let', 'loopless-matlab'].flatMap((language) =>
  ['file', 'untitled'].map((scheme) => ({ language, scheme })),
);

let client;

async function start() {
  const command = vscode.workspace.getConfiguration('loopless').get('path');
  client = new LanguageClient(
    'loopless',
    { command, args: ['lsp'] },
    { documentSelector },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot run "${command} lsp". Set loopless.path to the full path of bin/loopless.`,
    );
  }
}

async function stop() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('loopless.path') && stop().then(start),
    ),
  );
  return start();
};

exports.deactivate = stop;
