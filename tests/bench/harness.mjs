// What the benchmarks share: the baseline, timing through a real server, and one line a result.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

export { PROGRAM, startServer, withServer } from "../support/server.mjs";

/** Games a CPU second of the plain race: the best of three runs of the faster baseline at hand. */
export function baselineRate({ board_length = 11, colours = 6, fishers = 2 } = {}) {
  const games = Math.ceil(3e7 / ((board_length + 1) * colours));
  const programs = ["build/bench/plain_race", "build/bench/other_baseline"].filter((path) => existsSync(path));
  const rateOf = (program) => parseFloat(execFileSync(program, [board_length, colours, fishers, games].map(String)));
  return Math.max(...programs.flatMap((program) => [rateOf(program), rateOf(program), rateOf(program)]));
}

/** The shortest wall time, in seconds, of several runs of `work`. */
export async function bestSeconds(work, runs = 3) {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  return best;
}

const brief = (number) => Number(number.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 });

/** Prints one result beside its target, which is `atLeast`, `atMost` or neither. */
export function report(work, value, { atLeast, atMost, unit = "x", note = "" } = {}) {
  const bound = atLeast ?? atMost;
  const met = atLeast === undefined ? value <= atMost : value >= atLeast;
  const target = bound === undefined ? "" : `${atLeast === undefined ? "<=" : ">="} ${brief(bound)}`;
  const verdict = bound === undefined ? "" : met ? "met" : "MISSED";
  const figure = `${brief(value)} ${unit}`;
  console.log(
    `  ${work.padEnd(64)} ${figure.padStart(14)}  ${target.padEnd(9)} ${verdict.padEnd(6)} ${note}`.trimEnd(),
  );
}
