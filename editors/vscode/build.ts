// Bundles the extension, with the project's JSON Schemas and the licences of all that is in the bundle.

import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

for (const schema of ["archetype.schema.json", "scenario.schema.json"]) {
  copyFileSync(join("../../schemas", schema), join("out", schema));
}

function licences(folder: string, title: string): string[] {
  const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return names.map((name) => `== ${title} ==\n\n${readFileSync(join(folder, name), "utf8")}`);
}

const packages = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
const bundled = [...new Set(packages)].flatMap((folder) => licences(folder, folder.replace(/.*node_modules\//, "")));
writeFileSync("LICENSE.txt", [...licences("../..", "Stable GOAP, at your choice"), ...bundled].join("\n"));
