import { commands, window, workspace } from "vscode";

import { findCli } from "./find";

/** The program's path. If there is none, the user is told how to get it. */
export async function cli(): Promise<string | undefined> {
  const setting = workspace.getConfiguration("goap").get("path", "");
  const folders = (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  try {
    return await findCli(setting, { folders, isTrusted: workspace.isTrusted }, process.env);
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
