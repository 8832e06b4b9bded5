// Small scripted games on one core, beside the same script looped by plain Lua.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { bestSeconds, report, withServer } from "./harness.mjs";

const RACES = {
  "the template": "src/games/script/bundled/fish-race-script.lua",
  "a lean race with a place for each fish": "tests/bench/scripts/lean_race.lua",
};
const FACES = 6;
const ROUNDS = 4;

/** Games a CPU second. */
const plainRate = (path) =>
  parseFloat(execFileSync("lua5.4", ["tests/bench/baselines/plain_script.lua", path, "60000"]));

/** The same race, but for one roll in `setup` with too many faces to explore. */
const withoutGraph = (script) => `${script}\nlocal start = setup\nfunction setup() roll(1e9) return start() end\n`;

async function gamesPerSecond(server, script, games, kernel) {
  const seconds = await bestSeconds(async () => {
    const { meta } = await server.post("/v1/simulate", { script, games, seed: 1 });
    if (meta.kernel !== kernel) throw new Error(`${games} games were played by "${meta.kernel}", not "${kernel}"`);
  }, 1);
  return games / seconds;
}

/** Times a whole solve, so it understates the pace of building the graph. Each state has one transition a face. */
async function transitionsPerSecond(server, script) {
  let states = 0;
  const seconds = await bestSeconds(async () => ({ states } = await server.post("/v1/solve", { script })));
  return (states * FACES) / seconds;
}

/** A machine's pace drifts, so the baseline takes turns with the rest, and each keeps its best round. */
async function reportRace(server, name, path) {
  const script = readFileSync(path, "utf8");
  const works = [
    ["10^7 games, exploring included", 30, () => gamesPerSecond(server, script, 1e7, "graph")],
    ["10^5 games", 2, () => gamesPerSecond(server, script, 1e5, "graph")],
    ["live play, where no graph fits", undefined, () => gamesPerSecond(server, withoutGraph(script), 1e6, "compiled")],
    ["graph transitions in the time of one plain game", 3, () => transitionsPerSecond(server, script)],
  ].map(([work, atLeast, rate]) => ({ work, atLeast, rate, best: 0 }));
  let plain = 0;
  for (let round = 0; round < ROUNDS; round++) {
    plain = Math.max(plain, plainRate(path));
    for (const work of works) work.best = Math.max(work.best, await work.rate());
  }
  report(`${name}, in plain Lua`, plain, { unit: "games/s" });
  for (const { work, atLeast, best } of works) report(`  ${work}`, best / plain, { atLeast });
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
  await withServer(["--workers", "1"], async (server) => {
    for (const [name, path] of Object.entries(RACES)) await reportRace(server, name, path);
    await reportPig(server);
  });
}
