// Scripted games on one core, beside the same script looped by plain Lua.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { bestSeconds, report, withServer } from "./harness.mjs";

const RACE = "src/games/script/bundled/fish-race-script.lua";
const FACES = 6;

/** Games a CPU second, the best of three runs. */
function plainRate() {
  const run = () => parseFloat(execFileSync("lua5.4", ["tests/bench/plain_script.lua", RACE, "100000"]));
  return Math.max(run(), run(), run());
}

/** The same race, but for one roll in `setup` with too many faces to explore. */
const withoutGraph = (script) => `${script}\nlocal start = setup\nfunction setup() roll(1e9) return start() end\n`;

async function gamesPerSecond(server, script, games, kernel) {
  const seconds = await bestSeconds(async () => {
    const { meta } = await server.post("/v1/simulate", { script, games, seed: 1 });
    if (meta.kernel !== kernel) throw new Error(`${games} games were played by "${meta.kernel}", not "${kernel}"`);
  });
  return games / seconds;
}

/** Times a whole solve, so it understates the pace of building the graph. Each state has one transition a face. */
async function transitionsPerSecond(server, script) {
  let states = 0;
  const seconds = await bestSeconds(async () => ({ states } = await server.post("/v1/solve", { script })), 10);
  return (states * FACES) / seconds;
}

async function reportPig(server) {
  let reply;
  const seconds = await bestSeconds(async () => {
    reply = await server.post("/v1/solve", { game: "pig", strategy: "best" });
  }, 1);
  const first = reply.outcomes.first.probability;
  if (Math.abs(first - 0.53059273) > 1e-8) throw new Error(`Pig's first player wins ${first}, not 0.53059273`);
  const note = `${reply.states.toLocaleString("en")} states, ${Math.round(server.memory() / 2 ** 20)} MiB`;
  report("Pig to 100, both sides best, as a direct request", seconds, { atMost: 60, unit: "s", note });
}

export default async function () {
  const script = readFileSync(RACE, "utf8");
  const plain = plainRate();
  report("the scripted race in plain Lua", plain, { unit: "games/s" });
  await withServer(["--workers", "1"], async (server) => {
    const beside = async (work, rate, atLeast) => report(work, (await rate) / plain, { atLeast });
    await beside("10^7 games, compiling included", gamesPerSecond(server, script, 1e7, "graph"), 30);
    await beside("10^5 games", gamesPerSecond(server, script, 1e5, "graph"), 2);
    await beside("direct play, where no graph fits", gamesPerSecond(server, withoutGraph(script), 1e5, "direct"), 0.25);
    await beside("graph transitions in the time of one plain game", transitionsPerSecond(server, script), 3);
    await reportPig(server);
  });
}
