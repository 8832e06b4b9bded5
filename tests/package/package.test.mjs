// What a user gets without this checkout: the Debian package, `make install`, the image's files and a fresh clone.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, it } from "node:test";
import { promisify } from "node:util";
import YAML from "yaml";

import { startServer } from "../support/server.mjs";
import { hasSystemdTools, refusedCalls } from "./sandbox.mjs";

const scratch = mkdtempSync(join(tmpdir(), "evenkeel-package-"));
const root = join(scratch, "root");
const program = join(root, "usr/bin/evenkeel");

// An outer make's job server is not open to these processes.
const env = { ...process.env, MAKEFLAGS: "", MAKELEVEL: "0" };
async function run(command, flags, options = {}) {
  return (await promisify(execFile)(command, flags, { env, maxBuffer: 1 << 26, ...options })).stdout;
}

async function expectWholeProduct(path) {
  const server = await startServer([], { program: path });
  try {
    const race = await server.post("/v1/simulate", { board_length: 11, colours: 6, fishers: 2, games: 1e7, seed: 1 });
    assert.ok(Math.abs(race.outcomes.fishers.probability - 0.594344) < 0.0007, race.verdict.summary);
    const craps = await server.post("/v1/solve", { game: "craps" });
    assert.ok(Object.values(craps.outcomes).some(({ probability }) => Math.abs(probability - 244 / 495) < 1e-9));
    const page = await (await fetch(server.url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], server.url));
    assert.ok(script.ok && (await script.text()).includes("v1/"));
    assert.match(await (await fetch(`${server.url}/manual/jobs.html`)).text(), /<h1 id="jobs">/);
  } finally {
    await server.stop();
  }
}

after(() => rmSync(scratch, { recursive: true }));

describe("the Debian package", () => {
  let archive;
  before(async () => {
    await run("make", ["deb"]);
    const version = /\d[\w.]*/.exec(await run("build/evenkeel", ["--version"]))[0];
    archive = `build/${readdirSync("build").find((name) => name.startsWith(`evenkeel_${version}_`))}`;
    await run("dpkg-deb", ["--extract", archive, root]);
  });

  it("runs the main job, a bundled script and the dashboard away from the checkout", () => expectWholeProduct(program));

  it("depends on a C compiler, and on nothing that the image lacks", async () => {
    const needed = (await run("dpkg-deb", ["--field", archive, "Depends"])).split(",").map((one) => one.trim().split(" ")[0]);
    assert.ok(needed.some((name) => name.startsWith("libuv")) && needed.includes("gcc"));
    // Packages are renamed between Debian releases, so only the image's own release can be compared.
    if (!readFileSync("/etc/debian_version", "utf8").startsWith("12.")) return;
    const listed = readFileSync("Dockerfile", "utf8").split(/\s+/);
    assert.deepEqual(needed.filter((name) => !["libc6", "libgcc-s1", ...listed].includes(name)), []);
  });

  it("compiles a script within the units' sandboxes", { skip: !hasSystemdTools && "systemd is not installed" }, async () => {
    const [traced, trace] = [join(scratch, "traced"), join(scratch, "trace")];
    writeFileSync(traced, `#!/bin/sh\nexec strace -D -f -o '${trace}' '${program}' "$@"\n`, { mode: 0o755 });
    const server = await startServer(["--compile", "always"], { program: traced });
    try {
      const { meta } = await server.post("/v1/simulate", { game: "pig", games: 100 });
      assert.equal(meta.compiled, true, JSON.stringify(meta));
    } finally {
      await server.stop();
    }
    const calls = readFileSync(trace, "utf8");
    assert.match(calls, /execve\("[^"]*\/cc1"/);
    for (const unit of ["evenkeel", "evenkeel-worker"])
      assert.deepEqual(refusedCalls(join(root, `lib/systemd/system/${unit}.service`), calls), []);
  });

  it("has a clean manual page with every command and flag", async () => {
    const page = join(root, "usr/share/man/man1/evenkeel.1.gz");
    const { stdout, stderr } = await promisify(execFile)("man", ["--warnings", "-l", page], {
      env: { ...env, MANWIDTH: "300", LC_ALL: "C" },
    });
    assert.equal(stderr, "");
    const names = [...(await run(program, ["--help"])).matchAll(/^ {2}([a-z-]+) /gm)].map(([, name]) => name);
    assert.ok(names.includes("tune") && names.includes("--max-memory"));
    assert.deepEqual(names.filter((name) => !stdout.includes(name)), []);
  });

  it("completes commands, flags and games", async () => {
    const complete = (...words) =>
      run("bash", [
        "-c",
        'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _evenkeel "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"',
        join(root, "usr/share/bash-completion/completions/evenkeel"),
        program,
        ...words,
      ]);
    assert.equal(await complete("sw"), "sweep\n");
    assert.equal(await complete("serve", "--max"), "--max-seconds --max-memory\n");
    assert.equal(await complete("solve", "game", "=", "five-c"), "five-colours\n");
  });
});

describe("make install", () => {
  it("honours DESTDIR and PREFIX, and make uninstall takes it all away", async () => {
    const staged = join(scratch, "staged files");
    const settings = [`DESTDIR=${staged}`, "PREFIX=/opt/evenkeel"];
    await run("make", ["install", ...settings]);
    assert.match(await run(join(staged, "opt/evenkeel/bin/evenkeel"), ["--version"]), /evenkeel/i);
    const unit = readFileSync(join(staged, "opt/evenkeel/lib/systemd/system/evenkeel.service"), "utf8");
    assert.match(unit, /^ExecStart=\/opt\/evenkeel\/bin\/evenkeel serve$/m);
    await run("make", ["uninstall", ...settings]);
    assert.equal(await run("find", [staged, "-type", "f"]), "");
  });
});

describe("the container files", () => {
  it("leave the compiler a folder to write to", () => {
    const { services } = YAML.parse(readFileSync("deploy/compose.yaml", "utf8"), { merge: true });
    for (const { tmpfs } of [services.server, services.worker]) assert.ok(tmpfs.includes("/tmp"));
  });

  it("set only variables that the program reads", async () => {
    const help = await run("build/evenkeel", ["--help"]);
    const { services } = YAML.parse(readFileSync("deploy/compose.yaml", "utf8"), { merge: true });
    const names = [services.server, services.worker].flatMap(({ environment }) => Object.keys(environment));
    for (const file of ["Dockerfile", "deploy/evenkeel.env"]) names.push(...readFileSync(file, "utf8").match(/EVENKEEL_\w+/g));
    const flagOf = (name) => name.replace("EVENKEEL", "-").replaceAll("_", "-").toLowerCase();
    assert.deepEqual(names.filter((name) => !help.includes(`  ${flagOf(name)} `)), []);
  });
});

async function buildClone() {
  const clone = join(scratch, "alone/evenkeel");
  mkdirSync(clone, { recursive: true });
  await run("git", ["clone", "--quiet", ".", clone]);
  // Without optimising, since that would take much of the test run's time.
  await run("make", ["OPTIMIZE=-O0"], { cwd: clone });
  return clone;
}

describe("a clone of the repository", { skip: !existsSync(".git") && "this is no git checkout" }, () => {
  it("builds with make, and runs the main job, a bundled script and the dashboard", async () => {
    // CI has just built a fresh clone. If nothing has been added to it, a second one would show no more.
    const isFreshClone = process.env.CI && (await run("git", ["status", "--porcelain"])) === "";
    await expectWholeProduct(resolve(isFreshClone ? "." : await buildClone(), "build/evenkeel"));
  });
});
