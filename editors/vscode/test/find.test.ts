import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { findCli } from "../src/find";

const root = mkdtempSync(join(tmpdir(), "goap-"));
after(() => {
  rmSync(root, { recursive: true });
});

function program(folder: string): string {
  const path = join(root, folder, process.platform === "win32" ? "goap-cli.EXE" : "goap-cli");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "", { mode: 0o755 });
  return path;
}

const [named, onPath, inCargo] = [program("my tools"), program("path"), program("cargo/bin")];
const everywhere = { PATH: dirname(onPath), CARGO_HOME: join(root, "cargo") };

test("the setting comes first, then the PATH, then Cargo's folder", async () => {
  assert.equal(await findCli("my tools/goap-cli", root, everywhere), named);
  assert.equal(await findCli("", root, everywhere), onPath);
  assert.equal(await findCli("", root, { ...everywhere, PATH: root }), inCargo);
});

test("a missing program says how to install it, and a wrong setting is not passed over", async () => {
  await assert.rejects(findCli("", root, { PATH: root, CARGO_HOME: root }), /not found.*cargo install/);
  await assert.rejects(findCli("./typo", root, everywhere), /goap\.path names .*typo/);
});
