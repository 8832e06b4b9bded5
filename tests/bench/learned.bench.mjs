// The learned player at its default training: its strength against players that it has never met, and its speed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { bestSeconds, report, withServer } from "./harness.mjs";

const DECK_BUILDER = "tests/bench/games/guilds.lua";
const SERVER_FLAGS = ["--max-seconds", "600"];
const scriptAt = (path) => readFileSync(path, "utf8");
const simulate = (server, request) => server.post("/v1/simulate", { seed: 1, games: 4, ...request });
const inPercent = (work, share, target) => report(work, 100 * share, { unit: "%", ...target });

/** From each seat in turn against a table of `rival`. A game that nobody wins is split evenly. */
async function against(server, game, rival, games) {
  const sides = Object.keys((await simulate(server, { ...game, strategy: "random" })).strategy);
  const total = { won: 0, lost: 0, share: 0 };
  for (const side of sides) {
    const { outcomes } = await simulate(server, { ...game, games, strategy: { "*": rival, [side]: "learned" } });
    const won = outcomes[side].probability;
    const decided = sides.reduce((sum, name) => sum + outcomes[name].probability, 0);
    total.won += won / sides.length;
    total.lost += (decided - won) / sides.length;
    total.share += (won + (1 - decided) / sides.length) / sides.length;
  }
  return total;
}

/** What a best response gains over the game's value of -1/18, from the side that gives away more. */
function kuhnLoss(measures) {
  const cards = [1, 2, 3];
  const bets = (card, history) => measures[`S${card}${history}`]?.mean ?? 0;
  const answer = (choices) => {
    const overDeals = (own, pay) =>
      cards.reduce((sum, other) => (other === own ? sum : sum + pay(other, own > other ? 1 : -1) / 6), 0);
    return cards.reduce((sum, own) => sum + choices((pay) => overDeals(own, pay)), 0);
  };
  const foldOrCall = (over, reach) =>
    Math.max(
      over((card) => -reach(card)),
      over((card, wins) => 2 * wins * reach(card)),
    );
  const asFirst = answer((over) =>
    Math.max(
      over((card, wins) => 1 + bets(card, "b") * (2 * wins - 1)),
      over((card, wins) => (1 - bets(card, "p")) * wins) + foldOrCall(over, (card) => bets(card, "p")),
    ),
  );
  const asSecond = answer(
    (over) =>
      foldOrCall(over, (card) => bets(card, "")) +
      Math.max(
        over((card, wins) => (1 - bets(card, "")) * wins),
        over((card, wins) => (1 - bets(card, "")) * (1 + bets(card, "pb") * (2 * wins - 1))),
      ),
  );
  return Math.max(asFirst + 1 / 18, asSecond - 1 / 18);
}

function weightedHandsLoss(measures) {
  const losses = ["left", "right"].map((side) => {
    const [rock, paper, scissors] = ["rock", "paper", "scissors"].map((hand) => measures[`${side}_${hand}`].mean);
    return Math.max(2 * scissors - paper, rock - scissors, paper - 2 * rock);
  });
  return Math.max(...losses);
}

async function reportMixing(server) {
  const games = [
    ["Kuhn poker", "three-cards", "chips", kuhnLoss],
    ["weighted rock, paper, scissors", "weighted-hands", "points", weightedHandsLoss],
  ];
  for (const [name, file, maximise, lossOf] of games) {
    const script = scriptAt(`tests/games/learned/${file}.lua`);
    const { measures } = await simulate(server, { script, maximise, strategy: "learned", games: 400000 });
    report(`${name}: given away to the best response`, lossOf(measures), { atMost: 0.03, unit: "a game" });
  }
}

async function reportLots(server) {
  const byLot = (path) => `${scriptAt(path)}
    local start = setup
    function setup() local state = start() state[state.mover and "mover" or "seat"] = roll(#sides) return state end`;
  const scripts = [DECK_BUILDER, "tests/games/learned/noughts.lua"].map(byLot);
  let unfair = 0;
  for (const script of scripts) {
    const { verdict } = await simulate(server, { script, strategy: "learned", games: 40000 });
    if (verdict.status === "unfair") unfair++;
  }
  report(`with the first seat by lot, of ${scripts.length} games`, unfair, { atMost: 0, unit: "unfair" });
}

async function reportWeakness(server) {
  const strategy = { first: "learned", second: "perfect" };
  const { outcomes } = await simulate(server, {
    script: scriptAt("tests/games/learned/nim.lua"),
    strategy,
    games: 2000,
  });
  inPercent("a won game of Nim, against perfect play", outcomes.first.probability);
}

async function reportStrength(server) {
  const pig = { game: "pig" };
  inPercent("Pig to 100, against best", (await against(server, pig, "best", 20000)).won, { atLeast: 47 });
  const first = (await simulate(server, { ...pig, strategy: "learned", games: 100000 })).outcomes.first.probability;
  report("  in self-play, the first seat's distance from 53.06%", Math.abs(100 * first - 53.06), {
    atMost: 1,
    unit: "points",
  });
  const deck = await against(server, { script: scriptAt(DECK_BUILDER) }, "thrifty", 10000);
  inPercent("a deck-builder, against its money strategy", deck.share, {
    atLeast: 55,
    note: `${(100 * deck.won).toFixed(1)}% won outright`,
  });
  const climb = await against(server, { script: scriptAt("tests/bench/games/ladders.lua") }, "careful", 2000);
  inPercent("a climbing game, against two of its steady strategy", climb.won, { atLeast: 60 });
  const noughts = await against(server, { script: scriptAt("tests/games/learned/noughts.lua") }, "best", 2000);
  inPercent("noughts and crosses, lost to best", noughts.lost, { atMost: 2 });
  await reportMixing(server);
  const spies = await against(server, { game: "sixteen-spies", players: 4 }, "sharp", 4000);
  inPercent("sixteen spies, against three of sharp", spies.won, { atLeast: 25 });
  const dice = await simulate(server, { game: "five-dice", maximise: "points", strategy: "learned", games: 4000 });
  report("five dice, all 13 boxes", dice.measures.points.mean, { atLeast: 200, unit: "points" });
  await reportLots(server);
}

const request = { script: scriptAt(DECK_BUILDER), strategy: "learned" };
const trainingSeconds = (server) => bestSeconds(() => simulate(server, request), 1);

export default async function measure() {
  const plain = parseFloat(
    execFileSync("lua5.4", ["tests/bench/baselines/plain_script.lua", DECK_BUILDER, "5000", "thrifty"]),
  );
  let alone = 0;
  await withServer(["--workers", "1", ...SERVER_FLAGS], async (server) => {
    alone = await trainingSeconds(server);
    report("training a deck-builder, over 50,000 games in plain Lua", alone / (50000 / plain), {
      atMost: 1,
      note: `${alone.toFixed(1)} s`,
    });
    const games = 20000;
    const seconds = await bestSeconds(() => simulate(server, { ...request, games }));
    report("trained, its games a second over plain Lua's", games / seconds / plain, { atLeast: 4 });
  });
  await withServer(["--workers", "2", ...SERVER_FLAGS], async (server) => {
    report("training on two workers, over one", alone / (await trainingSeconds(server)), { atLeast: 1.7 });
    await reportStrength(server);
    await reportWeakness(server);
  });
}
