// Prints the licences of the npm packages that the dashboard draws on, since their code travels inside the program.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const BUILD_TOOLS = /^node_modules\/(@esbuild\/|esbuild$|yaml$)/;
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));

console.log("The dashboard inside evenkeel is built with these packages.");
for (const [folder, { dev, version, license }] of Object.entries(packages)) {
  if (folder === "" || dev || BUILD_TOOLS.test(folder) || !existsSync(folder)) continue;
  console.log(`\n== ${folder.split("node_modules/").at(-1)} ${version} (${license})\n`);
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) console.log(readFileSync(join(folder, file), "utf8").trim());
}
