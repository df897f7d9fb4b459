import { languages, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { cli } from "./cli";

export const FILES = [{ pattern: "**/*.goap.json" }, { pattern: "**/*.scenario.json" }];
const ON_DISK = FILES.map((files) => ({ ...files, scheme: "file" }));

/** The language server, which starts when the first archetype or scenario is open. */
export class Server {
  private client: LanguageClient | undefined;
  private isWanted = false;
  /** Starts and stops take turns. */
  private turn: Promise<void> = Promise.resolve();

  startIfNeeded(): void {
    if (!this.isWanted && workspace.textDocuments.some((document) => languages.match(ON_DISK, document))) {
      void this.restart();
    }
  }

  restart(): Promise<void> {
    this.isWanted = true;
    this.turn = this.stop().then(() => this.start());
    return this.turn;
  }

  async stop(): Promise<void> {
    await this.turn;
    // A server that has failed cannot be stopped, and the client has said so already.
    await this.client?.dispose().catch(() => undefined);
    this.client = undefined;
  }

  private async start(): Promise<void> {
    const command = await cli();
    if (command) {
      // VS Code completes and explains the format's own keys from the JSON Schemas, so they would show twice.
      const options = { documentSelector: ON_DISK, initializationOptions: { editorHasSchemas: true } };
      this.client = new LanguageClient("goap", "Stable GOAP", { command, args: ["lsp"] }, options);
      await this.client.start().catch(() => undefined);
    }
  }
}
