// Exact solves of scripts with handfuls of dice, counters and a score, on one worker, beside the plain race. Each solve
// gets a server of its own, so that compiling the script is part of its time.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { baselineRate, bestSeconds, PROGRAM, report, withServer } from "./harness.mjs";

const script = (name) => readFileSync(`tests/bench/scripts/${name}.lua`, "utf8");
const milliseconds = (seconds) => `${Number((1000 * seconds).toPrecision(3))} ms`;

async function timeSolve(request, runs) {
  const best = { seconds: Infinity };
  for (let run = 0; run < runs; run++) {
    await withServer(["--workers", "1"], async (server) => {
      const seconds = await bestSeconds(async () => (best.reply = await server.post("/v1/solve", request)), 1);
      best.seconds = Math.min(best.seconds, seconds);
    });
  }
  return best;
}

function expectNear(what, found, known, margin) {
  if (!(Math.abs(found - known) <= margin)) throw new Error(`${what} is ${found}, not ${known}`);
}

/** OTHER_PROGRAM names a build of release 54a6bda. */
async function reportPigBeside(other) {
  const solve = ["solve", "game=pig", "strategy=best", "--workers", "1"];
  const secondsOf = (program) => bestSeconds(() => execFileSync(program, solve), 2);
  report("the same, over the other program", (await secondsOf(PROGRAM)) / (await secondsOf(other)), { atMost: 1 / 3 });
}

export default async function () {
  const rate = baselineRate();
  const besideRaces = (work, { seconds }, games) => {
    const note = `${milliseconds(seconds)} against ${milliseconds(games / rate)}`;
    report(`${work}, beside ${games.toLocaleString("en")} plain races`, seconds / (games / rate), { atMost: 1, note });
  };

  const tenzi = await timeSolve({ script: script("tenzi") }, 3);
  expectNear("Tenzi's mean", tenzi.reply.measures.turns.mean, 15.34848, 1e-5);
  besideRaces("Tenzi", tenzi, 3e5);
  besideRaces("a battle of 30 against 30", await timeSolve({ script: script("battle") }, 3), 1.5e6);

  const boxes = await timeSolve({ game: "five-dice", preset: "short", strategy: "best", maximise: "points" }, 1);
  const note = `a mean of ${boxes.reply.measures.points.mean.toFixed(4)}, in a direct request`;
  report("five dice with three boxes, the best mean", boxes.seconds, { unit: "s", note });

  const pig = await timeSolve({ game: "pig", strategy: "best" }, 1);
  expectNear("The first player's chance", pig.reply.outcomes.first.probability, 0.53059273, 1e-8);
  const races = (pig.seconds * rate) / 1e6;
  report("Pig to 100, both sides best, in plain races", races, { unit: "million", note: milliseconds(pig.seconds) });
  if (process.env.OTHER_PROGRAM) await reportPigBeside(process.env.OTHER_PROGRAM);
}
