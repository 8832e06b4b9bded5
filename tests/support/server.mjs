// Starts the real server on a free loopback port, for the tests and benchmarks that are written in JavaScript.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, closeSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const PROGRAM = resolve(process.env.TESTED_PROGRAM ?? "build/evenkeel");

async function printedAddress(child, logPath) {
  for (let tries = 0; tries < 2000 && child.exitCode === null; tries++) {
    const address = /(http:\/\/[\w.]+:\d+)\D/.exec(readFileSync(logPath, "utf8"));
    if (address) return address[1];
    await sleep(10);
  }
  child.kill("SIGKILL");
  throw new Error(`The server did not start: ${readFileSync(logPath, "utf8")}`);
}

/** Gives { url, pid, post, memory, stop }. The job store is a fresh folder unless `flags` name one. */
export async function startServer(flags = [], { program = PROGRAM } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "evenkeel-"));
  const logPath = join(folder, "log");
  const log = openSync(logPath, "a");
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const data = flags.includes("--data") ? [] : ["--data", join(folder, "data")];
  const child = spawn(program, ["serve", ...port, ...data, ...flags], { cwd: folder, stdio: ["ignore", log, log] });
  closeSync(log);
  const exited = once(child, "exit");
  const url = await printedAddress(child, logPath);
  return {
    url,
    pid: child.pid,
    /** The parsed reply. Anything but a 2xx throws. */
    async post(path, request) {
      const reply = await fetch(url + path, { method: "POST", body: JSON.stringify(request) });
      if (!reply.ok) throw new Error(`${path} gave ${reply.status}: ${await reply.text()}`);
      return reply.json();
    },
    /** In bytes: VmHWM is the peak, and VmRSS the present. */
    memory(field = "VmHWM") {
      return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]);
    },
    async stop() {
      child.kill("SIGTERM");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function withServer(flags, work) {
  const server = await startServer(flags);
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}
