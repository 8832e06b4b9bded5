import { readFileSync } from "node:fs";

import { bestSeconds, report, withServer } from "./harness.mjs";

const script = (name) => readFileSync(`tests/games/tuning/${name}.lua`, "utf8");
const SEEDS = Array.from({ length: 10 }, (_, index) => index + 1);
const TOLERANCE = 0.1;
const PARTS = ["might", "craft", "guile", "watch"];

const QUARRELS = [1, 3].flatMap((gap) => SEEDS.map((home) => ({ home, away: ((home + gap - 1) % 10) + 1 })));

function seededRandom(seed) {
  let state = (seed * 7919) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Ten equal guilds, with each number moved by up to 3. */
function plantedGuilds(seed) {
  const random = seededRandom(seed);
  return SEEDS.map(() => Object.fromEntries(PARTS.map((part) => [part, 7 + Math.floor(7 * random())])));
}

/** The true edge of each quarrel, by the formula in guilds.lua. */
function edgesOf(guilds) {
  const force = (guild, rival) => (guild.might * (guild.craft + 4) + guild.guile * (24 - rival.watch)) ** 2;
  return QUARRELS.map(({ home, away }) => {
    const [a, b] = [force(guilds[home - 1], guilds[away - 1]), force(guilds[away - 1], guilds[home - 1])];
    return (a - b) / (a + b);
  });
}

const isBalanced = (guilds) => edgesOf(guilds).every((edge) => Math.abs(edge) <= TOLERANCE);

/** The games that plain annealing plays until it first stands on a solution. It is told when, and confirms nothing. */
function annealingGames(start, seed, games) {
  const random = seededRandom(seed + 100);
  const noise = () => (Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random())) / Math.sqrt(games);
  const lossOf = (guilds) => edgesOf(guilds).reduce((sum, edge) => sum + (edge + noise()) ** 2, 0);
  let [guilds, loss, steps] = [start, lossOf(start), 1];
  for (; !isBalanced(guilds) && steps < 20000; steps++) {
    const next = structuredClone(guilds);
    const [guild, part] = [next[Math.floor(10 * random())], PARTS[Math.floor(4 * random())]];
    guild[part] = Math.max(2, Math.min(20, guild[part] + (random() < 0.5 ? -1 : 1)));
    const nextLoss = lossOf(next);
    if (nextLoss < loss - 0.01 * 0.995 ** steps * Math.log(random())) [guilds, loss] = [next, nextLoss];
  }
  return steps * games * QUARRELS.length;
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

async function gamesPlayed(server) {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  return Number(/^evenkeel_games_\w+ (\S+)$/m.exec(metrics)[1]);
}

async function measurePlanted(server) {
  const before = await gamesPlayed(server);
  const request = { script: script("guilds"), across: QUARRELS, adjust: "guilds", tolerance: TOLERANCE };
  const replies = [];
  for (const seed of SEEDS) {
    replies.push(
      await server.post("/v1/tune", { ...request, guilds: plantedGuilds(seed), method: "simulation", seed }),
    );
  }
  const solved = replies.filter((reply) => reply.target_met && isBalanced(reply.candidates[0].rules.guilds));
  const changes = mean(solved.map((reply) => Object.keys(reply.candidates[0].changes).length));
  const note = `${mean(replies.map((reply) => reply.tried))} rule sets, ${changes.toFixed(1)} changes`;
  report("40 numbers, 20 simulated cases: seeds met, of 10", solved.length, { atLeast: 8, unit: "", note });
  report("  games played, with undoing and confirming", ((await gamesPlayed(server)) - before) / 1e7, {
    unit: "million",
  });
  const annealing = [1000, 4000, 16000].map((games) =>
    mean(SEEDS.map((seed) => annealingGames(plantedGuilds(seed), seed, games))),
  );
  report("  plain annealing at its best, to its first solution", Math.min(...annealing) / 1e6, { unit: "million" });
}

async function measureFactions(server) {
  const fighters = ["wolf", "bear", "hare", "viper"];
  const across = fighters.flatMap((left, index) => fighters.slice(index + 1).map((right) => ({ left, right })));
  const replies = [];
  const seconds = await bestSeconds(async () => {
    for (const seed of SEEDS)
      replies.push(await server.post("/v1/tune", { script: script("arena"), across, tolerance: TOLERANCE, seed }));
  }, 1);
  const met = replies.filter((reply) => reply.target_met);
  const note = `${mean(met.map((reply) => Object.keys(reply.candidates[0].changes).length)).toFixed(1)} changes`;
  report("12 numbers, 6 exact match-ups: seeds met, of 10", met.length, { atLeast: 9, unit: "", note });
  report("  the most rule sets tried", Math.max(...replies.map((reply) => reply.tried)), { atMost: 150, unit: "" });
  report("  time for one seed", seconds / SEEDS.length, { atMost: 60, unit: "s" });
}

export default async function measure() {
  await withServer([], async (server) => {
    await measureFactions(server);
    await measurePlanted(server);
  });
}
