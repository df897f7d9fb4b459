import { commands, window, workspace } from "vscode";

import { findCli } from "./find";

/** The program's path. If there is none, the user is told how to get it. */
export async function cli(): Promise<string | undefined> {
  const setting = workspace.getConfiguration("goap").get("path", "");
  try {
    return await findCli(setting, workspace.workspaceFolders?.[0]?.uri.fsPath, process.env);
  } catch (error) {
    void offerSetting(error instanceof Error ? error.message : String(error));
    return undefined;
  }
}

async function offerSetting(message: string): Promise<void> {
  if (await window.showErrorMessage(message, "Set goap.path")) {
    await commands.executeCommand("workbench.action.openSettings", "goap.path");
  }
}
