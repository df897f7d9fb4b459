// Prints the hashes that a WebAssembly build computes. The module is given no imports, so no maths is the host's.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
for (const name of ["simulator", "crowd"]) {
  const hash = BigInt.asUintN(64, instance.exports[`${name}_hash`]());
  console.log(name, hash.toString(16).padStart(16, "0"));
}
