import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";

import which from "which";

export const HOW_TO_INSTALL =
  'Install it with "cargo install --locked --path crates/goap-cli" in the Stable GOAP folder, or set goap.path.';

export interface Workspace {
  folders: string[];
  isTrusted: boolean;
}

/** The program that `goap.path` names, or else the one on the PATH or in Cargo's bin folder. */
export async function findCli(setting: string, workspace: Workspace, env: NodeJS.ProcessEnv): Promise<string> {
  // An editor that was started from a desktop often lacks the shell's PATH.
  const inCargo = join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin", "goap-cli");
  const expanded = setting.replace(/^~(?=[/\\])/, homedir);
  const named = /[/\\]/.test(setting) ? resolve(workspace.folders[0] ?? homedir(), expanded) : setting;
  for (const candidate of setting ? [named] : ["goap-cli", inCargo]) {
    const found = await which(candidate, { path: env.PATH, nothrow: true });
    if (!found) {
      continue;
    }
    // VS Code ignores an untrusted folder's own setting, but the user's setting or PATH may lead into the folder.
    const program = resolve(found);
    if (!workspace.isTrusted && workspace.folders.filter(existsSync).some((folder) => leadsThrough(program, folder))) {
      throw new Error(`${program} is in a workspace that is not trusted. Trust it, or set goap.path to a program elsewhere.`);
    }
    return program;
  }
  const cause = setting ? `goap.path names ${named}, which is not a program.` : "goap-cli was not found.";
  throw new Error(`${cause} ${HOW_TO_INSTALL}`);
}

/** Whether the path, or any folder on it, really lies in the folder. A link in there could lead to any program. */
function leadsThrough(path: string, folder: string): boolean {
  const real = realpathSync.native(folder);
  return ancestors(path).some((step) => ancestors(realpathSync.native(step)).some((it) => relative(real, it) === ""));
}

function ancestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))];
}
