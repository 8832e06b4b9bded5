// The fish race through a real server with one worker, full report, as a multiple of the plain race's games a second.
import { execFileSync } from "node:child_process";

import { baselineRate, bestSeconds, report, withServer } from "./harness.mjs";

const ONE_WORKER = ["--workers", "1"];
const LONG_RIVER = { board_length: 61, colours: 12, fishers: 3 };
// Measured whatever the scan finds: the most fish, in games that last about twice as long as the baseline's.
const LARGEST = { board_length: 1000, colours: 64, fishers: 1, fish_start: 125, safe_roll: "any_fish" };
const DEFAULT_TARGETS = { avx512: 80, avx2: 45 };
const MIB = 2 ** 20;

const describe = (rules) =>
  Object.entries(rules)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");

/** Games a second, over requests that take about `seconds` each. */
async function gameRate(server, request, seconds = 0.15, runs = 3) {
  const timeOf = (games, times) => bestSeconds(() => server.post("/v1/simulate", { ...request, games }), times);
  let games = 512;
  let taken = await timeOf(games, 1);
  while (taken < seconds / 2) {
    games = Math.ceil((games * Math.min(100, seconds / taken)) / 512) * 512;
    taken = await timeOf(games, 1);
  }
  return games / Math.min(taken, await timeOf(games, runs));
}

/** Remembers a baseline by the three rules that it takes. */
function remembered(measure) {
  const rates = new Map();
  return ({ board_length = 11, colours = 6, fishers = 2 }) => {
    const key = `${board_length} ${colours} ${fishers}`;
    if (!rates.has(key)) rates.set(key, measure({ board_length, colours, fishers }));
    return rates.get(key);
  };
}

const baseline = remembered(baselineRate);
const roughBaseline = remembered(({ board_length, colours, fishers }) => {
  const games = 20 + Math.ceil(2e6 / ((board_length + 1) * colours));
  return parseFloat(execFileSync("build/bench/plain_race", [board_length, colours, fishers, games].map(String)));
});

const speedUp = async (server, rules) => (await gameRate(server, { rules })) / baseline(rules);

/** Every combination of the lists. `fishersOf` and `variantsOf` take the colours and the length. */
function grid(lengths, colourCounts, fishersOf, variantsOf) {
  return lengths.flatMap((board_length) =>
    colourCounts.flatMap((colours) =>
      [...new Set(fishersOf(colours))].flatMap((fishers) =>
        variantsOf(board_length).map((variant) => ({ board_length, colours, fishers, ...variant })),
      ),
    ),
  );
}

// The baseline knows only the default variant, so the hardest ones are those whose games last longer than its own.
const SMALL_RULES = grid(
  [1, 2, 4, 11, 21],
  [2, 3, 5, 6, 7, 8],
  (colours) => [1, Math.ceil(colours / 2), colours - 1],
  (length) => (length > 2 ? [{}, { caught_roll: "nothing", fish_start: 1 }] : [{ caught_roll: "nothing" }]),
);
const LARGE_RULES = grid(
  [1, 16, 256, 1000],
  [9, 33, 64],
  (colours) => [1, 2, colours - 1],
  (length) => [{ caught_roll: "nothing", fish_start: Math.ceil(length / 8) }, { safe_roll: "any_fish" }],
);

/** A quick scan, from which the suspects are measured again with care. */
async function slowestRules(server, candidates, count = 2) {
  const scanned = [];
  for (const rules of candidates) {
    scanned.push({ rules, ratio: (await gameRate(server, { rules }, 0.015, 1)) / roughBaseline(rules) });
  }
  scanned.sort((a, b) => a.ratio - b.ratio);
  return scanned.slice(0, count).map(({ rules }) => rules);
}

async function reportWorst(work, server, suspects, atLeast) {
  let worst = { ratio: Infinity };
  for (const rules of suspects) {
    const ratio = await speedUp(server, rules);
    if (ratio < worst.ratio) worst = { ratio, rules };
  }
  report(work, worst.ratio, { atLeast, note: describe(worst.rules) });
}

async function reportKernel(server, { small, large }) {
  const { kernel } = (await server.post("/v1/simulate", { games: 1 })).meta;
  const rate = await gameRate(server, {});
  const note = `${Math.round(rate / 1e6)}M games/s`;
  report(`${kernel}: default rules`, rate / baseline({}), { atLeast: DEFAULT_TARGETS[kernel] ?? 15, note });
  await reportWorst(`${kernel}: worst of ${SMALL_RULES.length} rules up to 21 strips, 8 colours`, server, small, 15);
  report(`${kernel}: 61 strips, 12 colours, 3 fishers`, await speedUp(server, LONG_RIVER), { atLeast: 8 });
  const boxRate = await gameRate(server, { preset: "box" });
  report(`${kernel}: box, beside the default rules`, boxRate / rate, { atLeast: 1 / 3 });
  await reportWorst(`${kernel}: worst of ${LARGE_RULES.length} larger rules`, server, large, 1);
  return kernel;
}

async function withoutAvx512(work) {
  const before = process.env.GLIBC_TUNABLES ?? "";
  process.env.GLIBC_TUNABLES = "glibc.cpu.hwcaps=-AVX512F";
  try {
    await withServer(ONE_WORKER, work);
  } finally {
    process.env.GLIBC_TUNABLES = before;
  }
}

async function reportKernels() {
  const suspects = {};
  const kernel = await withServer(ONE_WORKER, async (server) => {
    suspects.small = await slowestRules(server, SMALL_RULES);
    suspects.large = [LARGEST, ...(await slowestRules(server, LARGE_RULES, 1))];
    return reportKernel(server, suspects);
  });
  if (kernel === "avx512") await withoutAvx512((server) => reportKernel(server, suspects));
  const named = [{ board_length: 11 }, { safe_roll: "any_fish" }, LONG_RIVER, ...suspects.small];
  await withServer([...ONE_WORKER, "--simd", "off"], async (server) => {
    await reportWorst("--simd off: worst of the named and the small rules", server, named, 1);
    const large = [LARGEST, ...(await slowestRules(server, LARGE_RULES))];
    await reportWorst(`--simd off: worst of ${LARGE_RULES.length} larger rules`, server, large, 1);
  });
}

async function reportWorkers() {
  const rateOn = (workers) => withServer(["--workers", workers], (server) => gameRate(server, {}, 0.3));
  report("two workers, beside one", (await rateOn("2")) / (await rateOn("1")), { atLeast: 1.8 });
}

function requestRate(url) {
  const output = String(execFileSync("wrk", ["--threads", "1", "--connections", "16", "--duration", "2s", url]));
  if (/Non-2xx|Socket errors/.test(output)) throw new Error(`Some requests failed:\n${output}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(output)[1]);
}

function reportSmallRequests({ url }) {
  const [health, small] = [requestRate(`${url}/healthz`), requestRate(`${url}/v1/simulate?games=1000`)];
  const note = `${Math.round(small)} and ${Math.round(health)} requests/s`;
  report("1,000-game requests under wrk, beside /healthz", small / health, { atLeast: 1 / 8, note });
}

async function reportMemory(server) {
  // Short games, so that 10^10 of them take seconds.
  const peakAfter = async (games) => {
    await server.post("/v1/simulate", { board_length: 3, colours: 4, fishers: 3, games });
    return server.memory() / MIB;
  };
  await server.post("/v1/simulate", { games: 1e6 });
  const [few, many] = [await peakAfter(1e6), await peakAfter(1e10)];
  report("peak memory, 10^6 games", few, { atMost: 32, unit: "MiB" });
  report("peak memory, 10^10 games", many, { atMost: 32, unit: "MiB" });
  report("growth between them", many - few, { atMost: 1, unit: "MiB" });
}

export default async function measure() {
  await reportKernels();
  await reportWorkers();
  await withServer(ONE_WORKER, reportSmallRequests);
  await withServer([], reportMemory);
}
