import { type ExtensionContext, commands, workspace } from "vscode";

import { runScenario, showInspector } from "./scenario";
import { Server } from "./server";

const server = new Server();

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    commands.registerCommand("goap.runScenario", runScenario),
    commands.registerCommand("goap.showInspector", showInspector),
    commands.registerCommand("goap.restartServer", () => server.restart()),
    workspace.onDidOpenTextDocument(() => {
      server.startIfNeeded();
    }),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("goap.path")) {
        await server.restart();
      }
    }),
  );
  server.startIfNeeded();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
