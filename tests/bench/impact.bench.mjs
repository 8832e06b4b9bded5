// What the impact of a deck-builder's cards costs under `learned`, beside its default training, and how narrow it is.
import { readFileSync } from "node:fs";

import { report, withServer } from "./harness.mjs";

const script = readFileSync("tests/bench/games/guilds.lua", "utf8");
const CARDS = ["bronze", "amber", "hut", "barn", "manor", "mason", "weaver", "pedlar", "scribe", "juggler"];

async function timed(server, path, request) {
  const start = performance.now();
  const reply = await server.post(path, { script, strategy: "learned", seed: 1, ...request });
  return { reply, seconds: (performance.now() - start) / 1000 };
}

async function measure(server) {
  await timed(server, "/v1/simulate", { strategy: "random", games: 1 }); // so that the compiler is done
  const training = await timed(server, "/v1/simulate", { games: 4 });
  const impact = await timed(server, "/v1/impact", { tag: "shop", options: CARDS });
  report("ban_cost and force_cost of ten cards, in trainings", impact.seconds / training.seconds, {
    atMost: 20,
    note: `${impact.seconds.toFixed(0)} s`,
  });
  const widths = impact.reply.options.map(({ ban_cost: { interval } }) => 50 * (interval[1] - interval[0]));
  widths.sort((a, b) => a - b);
  report("the widest interval of those ban_costs", widths.at(-1), {
    atMost: 2,
    unit: "points either way",
    note: `the median is ${widths[CARDS.length / 2].toFixed(1)}`,
  });
}

export default async function () {
  await withServer(["--workers", "1", "--max-seconds", "900", "--compile", "always"], measure);
}
