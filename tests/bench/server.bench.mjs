// The server's own costs: jobs, small requests beside them, a kill, memory over many requests, and a large store.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import { baselineRate, bestSeconds, report, startServer, withServer } from "./harness.mjs";

const run = promisify(execFile);
const SMALL = "/v1/simulate?games=1000";
const ENDLESS_JOB = { task: "simulate", games: 1e12, seed: 1 };
const MIB = 2 ** 20;

async function wrk(url, flags) {
  const { stdout } = await run("wrk", ["-t1", "--latency", ...flags, url]);
  const percentile = (percent) => {
    const [, amount, unit] = new RegExp(` ${percent}%\\s+([\\d.]+)(\\w+)`).exec(stdout);
    return amount * { us: 1e-6, ms: 1e-3, s: 1 }[unit];
  };
  return {
    count: Number(/(\d+) requests in/.exec(stdout)[1]),
    median: percentile(50),
    p99: percentile(99),
    allSucceeded: !/Non-2xx|Socket errors/.test(stdout),
  };
}

async function flawlessWrk(url, flags) {
  const result = await wrk(url, flags);
  if (!result.allSucceeded) throw new Error(`Some requests to ${url} failed.`);
  return result;
}

async function getJson(server, path) {
  const reply = await fetch(server.url + path);
  if (!reply.ok) throw new Error(`${path} gave ${reply.status}`);
  return reply.json();
}

async function runJob(server, request) {
  const { id } = await server.post("/v1/jobs", request);
  const events = await (await fetch(`${server.url}/v1/jobs/${id}/events`)).text();
  if (!events.includes("event: done")) throw new Error(`The job did not finish: ${events}`);
  return id;
}

async function jobAgainstDirect(server) {
  const sample = 1e8;
  const games = Math.round(sample / (await bestSeconds(() => server.post("/v1/simulate", { games: sample }), 1))) * 2;
  const direct = await bestSeconds(() => server.post("/v1/simulate", { games }), 2);
  const asJob = await bestSeconds(() => runJob(server, { task: "simulate", games }), 2);
  report("a simulation as a job, against the direct rate", direct / asJob, { atLeast: 0.95 });
}

async function smallRequestsBesideJob(server) {
  const allowed = 1e5 / baselineRate();
  await server.post("/v1/jobs", ENDLESS_JOB);
  const { p99 } = await flawlessWrk(server.url + SMALL, ["-c8", "-d2s"]);
  report("1,000-game requests beside a job: 99th percentile", p99 * 1e3, { atMost: allowed * 1e3, unit: "ms" });
}

// Each solve is one unit that would outlast the measurement.
const LONG_SOLVE = `sides = { "a", "b" }
function setup() return { n = 0 } end
function turn(state)
  local sum = 0
  for i = 1, 1e5 do sum = (sum * 31 + i) % 1009 end
  state.n = state.n + 1
  if state.n + sum > 1e7 then return "a" end
end`;

async function medianSeconds(work, runs) {
  const times = [];
  while (times.length < runs) times.push(await bestSeconds(work, 1));
  return times.sort((a, b) => a - b)[runs >> 1];
}

async function waitBehindSolves(server, count, shortRequest) {
  const leaving = new AbortController();
  const options = { method: "POST", body: JSON.stringify({ script: LONG_SOLVE }), signal: leaving.signal };
  const solves = Array.from({ length: count }, () => fetch(`${server.url}/v1/solve`, options).catch(() => null));
  await sleep(500);
  const seconds = await medianSeconds(shortRequest, 15);
  leaving.abort();
  if ((await Promise.all(solves)).some(Boolean)) throw new Error("A long solve ended during the measurement.");
  await sleep(200);
  return seconds;
}

async function shortRequestBehindSolves(server) {
  const simulate = (games) => server.post("/v1/simulate", { games, seed: 1 });
  const games = Math.round((1e7 * 0.04) / (await bestSeconds(() => simulate(1e7))));
  const behindOne = await waitBehindSolves(server, 1, () => simulate(games));
  const behindEight = await waitBehindSolves(server, 8, () => simulate(games));
  const note = `${(behindEight * 1e3).toFixed(0)} and ${(behindOne * 1e3).toFixed(0)} ms`;
  report("a request of 0.04 s behind 8 long solves, against 1", behindEight / behindOne, { atMost: 2, note });
}

// The restarted server has one worker and is asked at once, so its own progress hides little of the loss.
async function workLostToKill(data) {
  const first = await startServer(["--data", data]);
  const started = performance.now();
  const { id } = await first.post("/v1/jobs", ENDLESS_JOB);
  await sleep(2500); // shortly before a checkpoint
  const before = (await getJson(first, `/v1/jobs/${id}`)).progress;
  const seconds = (performance.now() - started) / 1000;
  process.kill(first.pid, "SIGKILL");
  await first.stop();
  const after = await withServer(["--data", data, "--workers", "1"], (server) => getJson(server, `/v1/jobs/${id}`));
  report("work lost to a kill", seconds * (1 - after.progress / before), { atMost: 5, unit: "s" });
}

async function memoryOverManyRequests(server) {
  const id = await runJob(server, { task: "simulate", games: 10 });
  let count = 0;
  const deadline = performance.now() + 120e3;
  const memoryAfter = async (total) => {
    const flags = ["-c16", "-d1s", "-s", "tests/bench/scripts/mixed_requests.lua"];
    while (count < total && performance.now() < deadline)
      count += (await wrk(`${server.url}/v1/jobs/${id}`, flags)).count;
    return server.memory("VmRSS");
  };
  const [early, late] = [await memoryAfter(1e5), await memoryAfter(1e6)];
  if (count < 1e6) return console.log(`  memory was not measured: only ${count} requests were answered in two minutes`);
  const note = `${(late / MIB).toFixed(1)} and ${(early / MIB).toFixed(1)} MiB`;
  report("memory after 10^6 mixed requests, against 10^5", late / early, { atMost: 1.1, note });
}

// Copies one real job, since posting them all would mostly measure the disk.
async function storeTimes(data, jobs) {
  await withServer(["--data", data], (server) => runJob(server, { task: "replay", board_length: 3, seed: 1 }));
  await run("sqlite3", [
    join(data, "jobs.db"),
    `INSERT INTO jobs (id, task, game, created, checksum, status, progress)
       SELECT lower(hex(randomblob(12))), task, game, created, checksum, status, 1 FROM jobs, generate_series(2, ${jobs});
     INSERT INTO documents SELECT number, kind, content FROM jobs CROSS JOIN documents WHERE job = 1 AND number > 1;
     INSERT INTO checksums SELECT number, kind, sums.checksum FROM jobs CROSS JOIN checksums AS sums WHERE job = 1 AND number > 1;`,
  ]);
  return withServer(["--data", data], async (server) => {
    const middle = `/v1/jobs?limit=40&after=${jobs / 2}`;
    const { id } = (await getJson(server, middle)).jobs[0];
    const paths = ["/v1/jobs?limit=40", middle, "/v1/jobs?status=failed", `/v1/jobs/${id}`];
    const times = [];
    for (const path of paths) times.push((await flawlessWrk(server.url + path, ["-c1", "-d1s"])).median);
    return times;
  });
}

async function largeStore(folder) {
  const [few, many] = [await storeTimes(join(folder, "few"), 100), await storeTimes(join(folder, "many"), 1e5)];
  const ratios = many.map((time, index) => time / few[index]);
  report("listing with 100,000 stored jobs, against 100", Math.max(...ratios.slice(0, -1)), { atMost: 2 });
  report("fetching with 100,000 stored jobs, against 100", ratios.at(-1), { atMost: 2 });
}

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "evenkeel-bench-"));
  try {
    for (const measure of [jobAgainstDirect, smallRequestsBesideJob, memoryOverManyRequests])
      await withServer([], measure);
    await withServer(["--workers", "1"], shortRequestBehindSolves);
    await workLostToKill(join(folder, "killed"));
    await largeStore(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
