// `troupe debug` does the work. This only tells VS Code how to start it.
const vscode = require('vscode');

function createDebugAdapterDescriptor(session) {
  const program = vscode.workspace.getConfiguration('troupe').get('program') || require('./program.json');
  return new vscode.DebugAdapterExecutable(program, ['debug'], { cwd: session.workspaceFolder?.uri.fsPath });
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory('troupe', { createDebugAdapterDescriptor }));
};
