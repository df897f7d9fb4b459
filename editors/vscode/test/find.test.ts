import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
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
const trusted = { folders: [root], isTrusted: true };
const everywhere = { PATH: dirname(onPath), CARGO_HOME: join(root, "cargo") };

test("the setting comes first, then the PATH, then Cargo's folder", async () => {
  assert.equal(await findCli("my tools/goap-cli", trusted, everywhere), named);
  assert.equal(await findCli("", trusted, everywhere), onPath);
  assert.equal(await findCli("", trusted, { ...everywhere, PATH: root }), inCargo);
});

test("a missing program says how to install it, and a wrong setting is not passed over", async () => {
  await assert.rejects(findCli("", trusted, { PATH: root, CARGO_HOME: root }), /not found.*cargo install/);
  await assert.rejects(findCli("./typo", trusted, everywhere), /goap\.path names .*typo/);
});

test("no program starts from a workspace that is not trusted, by any route", async () => {
  const [game, inGame] = [join(root, "game"), program("game/tools")];
  symlinkSync(game, join(root, "way in"), "junction");
  symlinkSync(dirname(named), join(game, "way out"), "junction");
  const untrusted = { folders: [join(root, "way in"), join(root, "cargo"), join(root, "gone")], isTrusted: false };
  for (const setting of ["tools/goap-cli", inGame, "way out/goap-cli", inCargo, ""]) {
    await assert.rejects(findCli(setting, untrusted, { PATH: dirname(inGame) }), /not trusted/);
  }
  const beside = program("game tools");
  assert.equal(await findCli(beside, untrusted, everywhere), beside);
  assert.equal(await findCli("", untrusted, everywhere), onPath);
});
