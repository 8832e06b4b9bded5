// Runs the named benchmarks, or all of them. A missed target is reported, and does not change the exit status.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const all = readdirSync("tests/bench")
  .filter((file) => file.endsWith(".bench.mjs"))
  .map((file) => file.replace(".bench.mjs", ""));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(" or ")}. There are: ${all.join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${cpus().length} cores`);
for (const name of wanted) {
  console.log(`\n${name}`);
  const { default: measure } = await import(`./${name}.bench.mjs`);
  await measure();
}
