import { bestSeconds, report, withServer } from "./harness.mjs";

const script = `rules = { goal = 1, map = { a = 1 }, list = { 1 }, cards = { { name = "a", cost = 1, odds = 0.5, rare = false } } }
sides = { "a", "b" }
function setup() return {} end
function turn() return sides[roll(2)] end`;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keys = (count, prefix = "") => Object.fromEntries(times(count, (i) => [`${prefix}k${(i * 7919) % count}`, i]));
const table = (rows) => `name;cost;odds;rare;art\n${times(rows, (i) => `card ${i};${i % 9};0,5;yes;"a;b"\n`).join("")}`;

/** Each kind of input, with its larger size. */
const INPUTS = [
  ["a table rule's keys", 40000, "solve", (n) => ({ map: keys(n) })],
  ["a list rule's items", 40000, "solve", (n) => ({ list: times(n, (i) => i) })],
  ["paths in set", 20000, "solve", (n) => ({ map: keys(n), set: keys(n, "map.") })],
  ["rows of a CSV table", 5000, "solve", (n) => ({ tables: { cards: table(n) } })],
  [
    "rows of a CSV table, written back",
    5000,
    "tune",
    (n) => ({ tables: { cards: table(n) }, vary: { "cards.2.cost": [7] } }),
  ],
  ["variants", 2000, "sweep", (n) => ({ variants: times(n, (goal) => ({ goal })) })],
  ["variants, as CSV", 2000, "sweep", (n) => ({ variants: times(n, (goal) => ({ goal })), format: "csv" })],
  ["cases", 2000, "sweep", (n) => ({ across: { goal: `1..${n}` } })],
];

async function secondsFor(server, task, request) {
  const body = JSON.stringify({ script, ...request });
  return bestSeconds(async () => {
    const response = await fetch(`${server.url}/v1/${task}`, { method: "POST", body });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  });
}

/** What the server's peak memory grows by, in a server of its own. */
function memoryFor(rows) {
  return withServer(["--workers", "1"], async (server) => {
    await secondsFor(server, "solve", {});
    const before = server.memory();
    await server.post("/v1/solve", { script, tables: { cards: table(rows) } });
    return server.memory() - before;
  });
}

export default async function measure() {
  await withServer(["--workers", "1"], async (server) => {
    for (const [name, size, task, make] of INPUTS) {
      const [small, large] = [
        await secondsFor(server, task, make(size / 10)),
        await secondsFor(server, task, make(size)),
      ];
      report(`ten times: ${name}`, large / small, {
        atMost: 15,
        note: `${(1000 * large).toFixed(0)} ms for ${size}`,
      });
    }
  });
  report("memory for a table of 5,000 rows, over one of 500", (await memoryFor(5000)) / (await memoryFor(500)), {
    atMost: 15,
  });
}
