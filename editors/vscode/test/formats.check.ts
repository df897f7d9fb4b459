// The JSON Schemas and the SARIF output, judged by Ajv. `cargo xtask schemas` runs this, and sets the two variables.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import Ajv, { type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import { parse } from "jsonc-parser";

const cli = process.env.GOAP_CLI ?? assert.fail("GOAP_CLI is not set");
const sarifSchema = process.env.SARIF_SCHEMA ?? assert.fail("SARIF_SCHEMA is not set");
const project = join(__dirname, "../../..");
const scratch = mkdtempSync(join(tmpdir(), "goap-"));
after(() => {
  rmSync(scratch, { recursive: true });
});

function compile(path: string): ValidateFunction {
  // SARIF's schema has a pattern that is valid only without the Unicode flag.
  const ajv = new Ajv({ strictTypes: false, unicodeRegExp: false, keywords: ["allowComments", "allowTrailingCommas"] });
  return addFormats(ajv).compile(JSON.parse(readFileSync(path, "utf8")) as object);
}

const archetype = compile(join(project, "schemas/archetype.schema.json"));
const scenario = compile(join(project, "schemas/scenario.schema.json"));
const schemaOf = (name: string): ValidateFunction => (name.endsWith(".scenario.json") ? scenario : archetype);

function run(...args: string[]): { status: number | null; output: unknown } {
  const ran = spawnSync(cli, args, { cwd: scratch, encoding: "utf8" });
  return { status: ran.status, output: JSON.parse(ran.stdout) };
}

test("the schemas accept every fixture", () => {
  const names = readdirSync(join(project, "fixtures"), { recursive: true, encoding: "utf8" });
  const fixtures = names.filter((name) => /\.(goap|scenario)\.json$/.test(name));
  assert.ok(fixtures.length > 20);
  for (const name of fixtures) {
    const isValid = schemaOf(name);
    const file: unknown = parse(readFileSync(join(project, "fixtures", name), "utf8"));
    assert.ok(isValid(file), `${name}: ${JSON.stringify(isValid.errors)}`);
  }
});

const facts = { fed: { type: "bool" } };
const sound = { archetype: { facts }, duration: 1 };
const MALFORMED: Record<string, unknown[]> = {
  "a.goap.json": [
    [],
    { fact: {} },
    { version: 2 },
    { facts: { fed: {} } },
    { facts: { fed: { type: "boolean" } } },
    { facts: { at: { type: "enum" } } },
    { facts: { $fed: { type: "bool" } } },
    { facts, latches: [{ source: "fed" }] },
    { facts, actions: { eat: { cost: -1 } } },
    { facts, actions: { eat: { cost: "2" } } },
    { facts, actions: { eat: { effects: { fed: { set: true } } } } },
    { facts, actions: { eat: { requires: { fed: {} } } } },
    { facts, actions: { eat: { requires: { $or: [] } } } },
    { facts, goals: { dine: {} } },
    { facts, goals: { dine: { wants: { fed: { "=": true } } } } },
    { facts, goals: { dine: { wants: {}, level: "high" } } },
    { settings: { momentum: 1 } },
  ],
  "a.scenario.json": [
    { duration: 1 },
    { archetype: {} },
    { ...sound, archetype: { facts: { fed: {} } } },
    { ...sound, dt: 0 },
    { ...sound, agents: 1.5 },
    { ...sound, events: [{ set: {} }] },
    { ...sound, sensors: [{ fact: "fed" }] },
    { ...sound, sensors: [{ fact: "fed", samples: [], points: [[0, 0]] }] },
    { ...sound, expect: { flap: 0 } },
    { ...sound, variants: { calm: { patch: { setting: {} } } } },
  ],
};

test("the schemas reject malformed files, as goap-cli does", () => {
  assert.ok(archetype({ facts }) && scenario(sound));
  for (const [name, files] of Object.entries(MALFORMED)) {
    for (const file of files) {
      writeFileSync(join(scratch, name), JSON.stringify(file));
      assert.equal(run("validate", "--format", "json", name).status, 1, JSON.stringify(file));
      assert.ok(!schemaOf(name)(file), JSON.stringify(file));
    }
  }
});

interface Sarif {
  runs: [{ results: { ruleId: string; level: string; relatedLocations: unknown[] }[] }];
}

test("the SARIF output is valid, with findings of every level and with none", () => {
  const isValid = compile(sarifSchema);
  const files = {
    "gärd #1: 100%.goap.json": '{ "name": "a", "name": "[b](c)", "🐺": 1 }',
    "warned.goap.json": '{ "facts": { "far": { "type": "scalar", "filter": { "alpha": 2 } } } }',
    "empty.goap.json": "",
    "sound.goap.json": "{}",
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(scratch, name), text);
  }
  const results = [["sound.goap.json"], Object.keys(files), [scratch]].flatMap((paths) => {
    const log = run("validate", "--format", "sarif", ...paths).output as Sarif;
    assert.ok(isValid(log), JSON.stringify(isValid.errors));
    assert.ok(!isValid({ ...log, version: "2.0" }));
    return log.runs[0].results;
  });
  assert.deepEqual(new Set(results.map((result) => result.level)), new Set(["error", "warning", "note"]));
  assert.ok(results.some((result) => result.relatedLocations.length > 0));
});
