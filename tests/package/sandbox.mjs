// Holds what a traced process did against what a systemd unit's sandbox allows, since no systemd runs in the tests.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const hasSystemdTools = spawnSync("systemd-analyze", ["--version"]).status === 0;

/** Each of systemd's groups of system calls, with its members, which may be groups too. */
function systemCallGroups() {
  const blocks = execFileSync("systemd-analyze", ["syscall-filter"], { encoding: "utf8", stdio: "pipe" }).split("\n\n");
  const lists = blocks.map((block) => block.split("\n").map((line) => line.trim()));
  return new Map(lists.map(([name, ...members]) => [name, members.filter((member) => !member.startsWith("#"))]));
}

function allowedCalls(unit) {
  const groups = systemCallGroups();
  const expand = (name) => (name.startsWith("@") ? groups.get(name).flatMap(expand) : [name]);
  const allowed = new Set();
  for (const [, denies, names] of unit.matchAll(/^SystemCallFilter=(~?)(.*)$/gm))
    for (const call of names.split(" ").flatMap(expand)) allowed[denies ? "delete" : "add"](call);
  return allowed;
}

const makesMemoryExecutable = (line) => /mmap\(.*PROT_WRITE\|PROT_EXEC|mprotect\(.*PROT_EXEC/.test(line);

function writesOutside(line, folders) {
  const path = /open(?:at)?\([^"]*"(\/[^"]*)", O_(?:WRONLY|RDWR)/.exec(line)?.[1];
  return path !== undefined && !folders.some((folder) => path.startsWith(folder));
}

/** The lines of `strace -f` that the unit would refuse. */
export function refusedCalls(unitPath, trace) {
  const unit = readFileSync(unitPath, "utf8");
  const allowed = allowedCalls(unit);
  const writable = ["/dev/null", "/proc/self/fd/", ...(/^PrivateTmp=yes/m.test(unit) ? ["/tmp/"] : [])];
  return trace.split("\n").filter((line) => {
    const call = /^\d+ +(\w+)\(/.exec(line)?.[1];
    // SQLite calls fchown only as root, which the tests may be and a unit never is.
    if (call === undefined || (call === "fchown" && process.geteuid() === 0)) return false;
    return !allowed.has(call) || makesMemoryExecutable(line) || writesOutside(line, writable);
  });
}
