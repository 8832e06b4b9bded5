// Games of real size, compiled, beside the same scripts looped by plain Lua and the same games written in C.
import { execFileSync, spawnSync } from "node:child_process";

import { PROGRAM, report } from "./harness.mjs";

const GAMES = [
  { name: "line_up", style: "a board", inC: true },
  { name: "ladders", style: "dice, lists with holes", strategy: "careful", inC: true },
  { name: "guilds", style: "a deck-builder", strategy: "thrifty", inC: true },
  { name: "spells", style: "closures, varargs" },
  { name: "meadows", style: "string keys, recursion" },
  { name: "tricks", style: "records, sorting", strategy: "greedy" },
];
const RUN_SECONDS = 10;
const BASELINE_SECONDS = 1;

const pathOf = (game) => `tests/bench/games/${game.name}.lua`;

/** The reply, and the CPU seconds of a whole command with the C compiler that it starts. */
function simulate(game, games, compile = "auto") {
  const command = [
    PROGRAM,
    "simulate",
    pathOf(game),
    `games=${games}`,
    "seed=1",
    "--workers",
    "1",
    "--compile",
    compile,
  ];
  if (game.strategy) command.push(`strategy=${game.strategy}`);
  const run = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "bash", ...command], { encoding: "utf8" });
  if (run.status !== 0) throw new Error(run.stderr);
  const [user, system] = run.stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { reply: JSON.parse(run.stdout), seconds: user + system };
}

/** `run` plays some games, and prints their rate and mean turns. */
function baseline(run) {
  const measure = (games) => {
    const [rate, turns] = String(run(String(games)))
      .split(/\s+/)
      .map(Number);
    return { rate, turns };
  };
  return measure(Math.ceil(measure(300).rate * BASELINE_SECONDS));
}

const inLua = (game) =>
  baseline((games) =>
    execFileSync("lua5.4", [
      "tests/bench/baselines/plain_script.lua",
      pathOf(game),
      games,
      ...(game.strategy ? [game.strategy] : []),
    ]),
  );
const inC = (game) => baseline((games) => execFileSync("build/bench/by_hand", [game.name, games]));

function expectSameLength(game, turns, other) {
  if (Math.abs(other.turns / turns - 1) > 0.05)
    throw new Error(`${game.name} takes ${turns} turns, but ${other.turns} in its baseline`);
}

/** A machine's pace drifts, so each baseline runs before and after, and keeps its better round. */
function reportGame(game) {
  const baselines = [inLua, ...(game.inC ? [inC] : [])];
  const before = baselines.map((measure) => measure(game));
  const games = Math.round(before[0].rate * RUN_SECONDS * 15);
  const { reply, seconds } = simulate(game, games);
  if (reply.meta.kernel !== "compiled" || reply.meta.not_compiled)
    throw new Error(`${game.name} was not compiled: ${JSON.stringify(reply.meta)}`);
  for (const other of before) expectSameLength(game, reply.measures.turns.mean, other);
  const [lua, c] = baselines.map((measure, i) => Math.max(before[i].rate, measure(game).rate));
  const note = `${games.toLocaleString("en")} games in ${seconds.toFixed(1)} s`;
  report(`${game.name} (${game.style}), to plain Lua`, games / seconds / lua, { atLeast: 10, note });
  if (game.inC) report("  to the game in C", games / seconds / c);
}

/** Short work must not pay for a compiler that it will not wait for. */
function reportShortWork(game) {
  const best = (compile) => Math.min(...[1, 2].map(() => simulate(game, 1000, compile).seconds));
  report(`1,000 games of ${game.name}, CPU time to that of --compile off`, best("auto") / best("off"), { atMost: 1.1 });
}

export default function () {
  GAMES.forEach(reportGame);
  GAMES.filter((game) => game.inC).forEach(reportShortWork);
}
