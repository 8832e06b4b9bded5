// Runs the manual. In a `console` block, each `$ command` runs on a terminal in a scratch folder, and the lines under it
// must appear in its output, in order; `...` matches anything. A block after `<!-- file: NAME -->` is saved first.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { promisify } from "node:util";

import { PROGRAM, startServer } from "../support/server.mjs";

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith(".md") && existsSync(path),
);

function isUnfinished(command) {
  return command.endsWith("\\") || /['"]/.test(command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, ""));
}

function commandsIn(block) {
  const steps = [];
  for (const line of block.trimEnd().split("\n")) {
    const last = steps.at(-1);
    if (last && last.expected.length === 0 && isUnfinished(last.command)) last.command += `\n${line}`;
    else if (line.startsWith("$ ")) steps.push({ command: line.slice(2), expected: [] });
    else last.expected.push(line);
  }
  return steps;
}

function stepsIn(text) {
  return [...text.matchAll(/(?:^<!-- file: (\S+) -->\n+)?^```(\w*)\n(.*?)^```$/gms)].flatMap(([, file, kind, block]) => {
    if (file) return [{ file, content: block }];
    return kind === "console" ? commandsIn(block) : [];
  });
}

function expectLines(output, { command, expected }) {
  // eslint-disable-next-line no-control-regex -- a progress bar erases itself with these
  const shown = output.replace(/\u001b\[[0-9;?]*[A-Za-z]/g, "").replace(/\s+/g, " ");
  let from = 0;
  for (const part of expected.flatMap((line) => line.split("...")).map((part) => part.replace(/\s+/g, " ").trim())) {
    const found = shown.indexOf(part, from);
    assert.ok(found >= 0, `$ ${command}\nshould go on with: ${part}\nbut printed:\n${output}`);
    from = found + part.length;
  }
}

async function run(command, folder, server) {
  const local = command.replaceAll("localhost:8080", new URL(server.url).host);
  const env = { ...process.env, PATH: `${dirname(PROGRAM)}:${process.env.PATH}`, NO_COLOR: "1", LANG: "C.UTF-8" };
  const flags = ["-qec", `stty cols 100 rows 50; ${local}`, "/dev/null"];
  const options = { cwd: folder, env: { ...env, SHELL: "/bin/sh", TERM: "xterm" }, timeout: 120000, maxBuffer: 1 << 26 };
  const { stdout } = await promisify(execFile)("script", flags, options).catch((failure) =>
    assert.fail(`$ ${command}\nfailed with status ${failure.code}:\n${failure.stdout}`),
  );
  return stdout;
}

describe("the manual", { concurrency: 2 }, () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  for (const page of pages) {
    const steps = stepsIn(readFileSync(page, "utf8"));
    if (steps.length === 0) continue;
    it(`${page} shows what its commands print`, async () => {
      const folder = mkdtempSync(join(tmpdir(), "evenkeel-docs-"));
      try {
        for (const step of steps) {
          if (step.file) writeFileSync(join(folder, step.file), step.content);
          else expectLines(await run(step.command, folder, server), step);
        }
      } finally {
        rmSync(folder, { recursive: true });
      }
    });
  }

  it("links only to files that exist", () => {
    const broken = pages.flatMap((page) =>
      [...readFileSync(page, "utf8").matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g)]
        .filter(([, target]) => !existsSync(join(dirname(page), target)))
        .map(([, target]) => `${page}: ${target}`),
    );
    assert.deepEqual(broken, []);
  });

  it("lists every page in the README", () => {
    const readme = readFileSync("README.md", "utf8");
    assert.deepEqual(
      pages.filter((page) => page !== "README.md" && !readme.includes(`](${page})`)),
      [],
    );
  });
});
