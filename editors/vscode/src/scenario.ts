import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

import { ProcessExecution, Task, TaskScope, type Uri, ViewColumn, languages, tasks, window, workspace } from "vscode";

import { cli } from "./cli";
import { FILES } from "./server";

/** Simulates a scenario in a terminal. */
export async function runScenario(uri?: Uri): Promise<void> {
  const scenario = chosenScenario(uri);
  if (scenario) {
    await simulate(scenario, []);
  }
}

/** Simulates a scenario, and shows its inspector page beside it. */
export async function showInspector(uri?: Uri): Promise<void> {
  const scenario = chosenScenario(uri);
  if (!scenario) {
    return;
  }
  const folder = await mkdtemp(join(tmpdir(), "goap-"));
  try {
    const page = join(folder, "inspector.html");
    const status = await simulate(scenario, ["--report", page]);
    // A missed expectation, which is status 1, is when the page is most wanted. Of other failures the terminal tells.
    if (status === 0 || status === 1) {
      const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
      const panel = window.createWebviewPanel("goap.inspector", basename(scenario), ViewColumn.Beside, options);
      panel.webview.html = await readFile(page, "utf8");
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function chosenScenario(uri = window.activeTextEditor?.document.uri): string | undefined {
  if (uri?.scheme === "file" && /\.scenario\.json$/i.test(uri.path)) {
    return uri.fsPath;
  }
  void window.showInformationMessage("Open a *.scenario.json file first.");
  return undefined;
}

/** Saves the archetypes and scenarios, runs the program without a shell, and gives its exit status. */
async function simulate(scenario: string, flags: string[]): Promise<number | undefined> {
  const command = await cli();
  const unsaved = workspace.textDocuments.filter((document) => document.isDirty && languages.match(FILES, document));
  if (!command || !(await Promise.all(unsaved.map((document) => document.save()))).every(Boolean)) {
    return undefined;
  }
  const name = basename(scenario);
  const program = new ProcessExecution(command, ["simulate", ...flags, "--", name], { cwd: dirname(scenario) });
  const task = new Task({ type: "goap", scenario }, TaskScope.Workspace, name, "goap", program, []);
  task.presentationOptions = { clear: true };
  return new Promise((resolve, reject) => {
    const listener = tasks.onDidEndTaskProcess((end) => {
      if (end.execution.task.definition.scenario === scenario) {
        listener.dispose();
        resolve(end.exitCode);
      }
    });
    tasks.executeTask(task).then(undefined, reject);
  });
}
