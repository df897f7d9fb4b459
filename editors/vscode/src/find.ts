import { homedir } from "node:os";
import { join, resolve } from "node:path";

import which from "which";

export const HOW_TO_INSTALL =
  'Install it with "cargo install --locked --path crates/goap-cli" in the Stable GOAP folder, or set goap.path.';

/** The program that `goap.path` names, or else the one on the PATH or in Cargo's bin folder. */
export async function findCli(setting: string, folder: string | undefined, env: NodeJS.ProcessEnv): Promise<string> {
  // An editor that was started from a desktop often lacks the shell's PATH.
  const inCargo = join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin", "goap-cli");
  const expanded = setting.replace(/^~(?=[/\\])/, homedir);
  const named = /[/\\]/.test(setting) ? resolve(folder ?? homedir(), expanded) : setting;
  for (const candidate of setting ? [named] : ["goap-cli", inCargo]) {
    const found = await which(candidate, { path: env.PATH, nothrow: true });
    if (found) {
      return found;
    }
  }
  const cause = setting ? `goap.path names ${named}, which is not a program.` : "goap-cli was not found.";
  throw new Error(`${cause} ${HOW_TO_INSTALL}`);
}
