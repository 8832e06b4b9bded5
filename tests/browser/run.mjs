// Runs every file of flows/ as a suite, in one process, so that they all share one browser and one server.
import { readdirSync } from "node:fs";
import { after, before, describe } from "node:test";
import { start, stop } from "./harness.mjs";

const files = readdirSync(new URL("flows", import.meta.url)).sort();
const flows = await Promise.all(files.map((file) => import(`./flows/${file}`)));

describe("the dashboard", () => {
  before(start);
  after(stop);
  files.forEach((file, index) => describe(file.replace(".mjs", ""), flows[index].default));
});
