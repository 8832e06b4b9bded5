// Many machines, on one: what a remote thread adds, and what leasing it work costs the server and the broker.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { PROGRAM, report, withServer } from "./harness.mjs";

const JOB_SECONDS = 8; // on two threads
const CROWD = 48;
const CROWD_SECONDS = 4;

async function withProcess(command, work) {
  const child = spawn(command[0], command.slice(1), { stdio: "ignore" });
  const exited = once(child, "exit");
  try {
    return await work(child);
  } finally {
    child.kill("SIGTERM");
    await exited;
  }
}

async function eventually(look) {
  for (let tries = 0; tries < 1000; tries++) {
    const found = await look();
    if (found) return found;
    await sleep(20);
  }
  throw new Error(`This never came true: ${look}`);
}

async function withBroker(work) {
  const folder = mkdtempSync(join(tmpdir(), "evenkeel-"));
  const log = join(folder, "log");
  const program = existsSync("/usr/sbin/nats-server") ? "/usr/sbin/nats-server" : "nats-server";
  try {
    return await withProcess(
      [program, "-js", "-sd", folder, "-a", "127.0.0.1", "-p", "-1", "-l", log],
      async ({ pid }) => {
        const found = await eventually(
          () => existsSync(log) && /connections on (\S+)\n/.exec(readFileSync(log, "utf8")),
        );
        return work({ pid, url: `nats://${found[1]}` });
      },
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function metric(server, name) {
  const text = await (await fetch(`${server.url}/metrics`)).text();
  return Number(new RegExp(`^evenkeel_cluster_${name} (.*)`, "m").exec(text)[1]);
}

/** A server with one thread, and a worker with `threads`. */
function withCluster(broker, threads, work) {
  const command = [PROGRAM, "worker", "--nats", broker.url, "--workers", String(threads)];
  return withProcess(command, (worker) =>
    withServer(["--workers", "1", "--nats", broker.url], async (server) => {
      await eventually(async () => (await metric(server, "idle_threads")) >= threads);
      return work(server, worker);
    }),
  );
}

function cpuSeconds(pid, counts = () => true) {
  const read = (thread, file) => readFileSync(`/proc/${pid}/task/${thread}/${file}`, "utf8");
  return readdirSync(`/proc/${pid}/task`)
    .filter((thread) => counts(Number(thread), read(thread, "comm").trim()))
    .reduce((sum, thread) => sum + parseInt(read(thread, "schedstat")) / 1e9, 0);
}

/** The threads that talk to the broker, and the event loop that they wake. */
const coordinationSeconds = (server) => cpuSeconds(server.pid, (id, name) => name === "cluster" || id === server.pid);

/** How much each of the `clocks` gains during `work`. */
async function gains(clocks, work) {
  const read = async () => Promise.all(Object.values(clocks).map((clock) => clock()));
  const before = await read();
  await work();
  const after = await read();
  return Object.fromEntries(Object.keys(clocks).map((name, index) => [name, after[index] - before[index]]));
}

/** Gives the result without `meta`, and the time that the server says it took. */
async function timeJob(server, games, clocks = {}) {
  let result;
  const spent = await gains({ ...clocks, coordination: () => coordinationSeconds(server) }, async () => {
    const { id } = await server.post("/v1/jobs", { task: "simulate", games, seed: 1 });
    await (await fetch(`${server.url}/v1/jobs/${id}/events`)).text();
    ({ result } = await (await fetch(`${server.url}/v1/jobs/${id}`)).json());
  });
  return { ...spent, seconds: result.meta.elapsed_ms / 1000, answer: JSON.stringify({ ...result, meta: null }) };
}

async function measureOneWorker(broker) {
  const { games, local } = await withServer(["--workers", "2"], async (server) => {
    const sample = 1e8;
    const games = Math.round((sample * JOB_SECONDS) / (await timeJob(server, sample)).seconds);
    return { games, local: await timeJob(server, games) };
  });
  const shared = await withCluster(broker, 1, (server, worker) =>
    timeJob(server, games, { remote: () => cpuSeconds(worker.pid) }),
  );
  if (shared.answer !== local.answer) throw new Error("The shared job's result differs from the local one.");
  report("one local and one remote thread, against two local", (100 * local.seconds) / shared.seconds, {
    atLeast: 90,
    unit: "%",
    note: `${shared.seconds.toFixed(2)} s against ${local.seconds.toFixed(2)} s`,
  });
  // The event loop works for a local job too, and that part is no cost of leasing.
  const cost = shared.coordination - (local.coordination * shared.seconds) / local.seconds;
  report("the server's coordination, against the CPU time handed out", (100 * cost) / shared.remote, {
    atMost: 1,
    unit: "%",
  });
}

/** Many threads on few cores send as many batches as they would on many, since a batch is sized by the clock. */
function measureBatchCost(broker) {
  return withCluster(broker, CROWD, async (server) => {
    await server.post("/v1/jobs", { task: "simulate", games: 1e12, seed: 1 });
    await sleep(2500); // until batches have their full size
    const clocks = {
      batches: () => metric(server, "batches_lent_total"),
      server: () => coordinationSeconds(server),
      broker: () => cpuSeconds(broker.pid),
    };
    const spent = await gains(clocks, () => sleep(1000 * CROWD_SECONDS));
    const note = `${Math.round(spent.batches / CROWD_SECONDS)} batches a second to ${CROWD} threads`;
    for (const part of ["server", "broker"]) {
      report(`CPU time of a batch's messages, in the ${part}`, (1e6 * spent[part]) / spent.batches, {
        unit: "µs",
        note,
      });
    }
  });
}

export default function measure() {
  return withBroker(async (broker) => {
    await measureOneWorker(broker);
    await measureBatchCost(broker);
  });
}
