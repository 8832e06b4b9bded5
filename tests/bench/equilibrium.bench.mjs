// Games with secrets through a real server with one worker, by its CPU time. Each answer is checked against its known
// value, so that a quick wrong one cannot pass.
import { readFileSync } from "node:fs";

import { baselineRate, report, withServer } from "./harness.mjs";

const ONE_WORKER = ["--workers", "1"];
const LEDUC = { script: readFileSync("tests/games/secrets/leduc.lua", "utf8"), strategy: "best", maximise: "chips" };
const SOCCER = { script: readFileSync("tests/games/secrets/soccer.lua", "utf8"), strategy: "best" };
const PLAIN_GAMES = 1.5e6;
const TICKS_PER_SECOND = 100;

/** The server's own, and that of the compilers that it has run. */
function cpuSeconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

/** On a fresh server, so that nothing is cached and the peak of memory is this request's own. */
function measured(send) {
  return withServer(ONE_WORKER, async (server) => {
    await server.post("/v1/solve", { game: "kuhn-poker", strategy: "best" });
    const [began, memory] = [cpuSeconds(server), server.memory("VmRSS")];
    const reply = await send(server);
    return { reply, seconds: cpuSeconds(server) - began, bytes: server.memory() - memory };
  });
}

async function solved(request, value) {
  const result = await measured((server) => server.post("/v1/solve", request));
  const [low, high] = result.reply.equilibrium.value;
  if (low > value || value > high || high - low > 0.001) throw new Error(`[${low}, ${high}] is no answer for ${value}`);
  const { nodes } = result.reply.equilibrium;
  return { ...result, bytesPerNode: result.bytes / nodes, note: `${nodes.toLocaleString("en")} nodes` };
}

async function refused(request) {
  const { reply, seconds } = await measured(async ({ url }) => {
    const response = await fetch(`${url}/v1/solve`, { method: "POST", body: JSON.stringify(request) });
    return response.json();
  });
  if (reply.code !== "beyond-limit") throw new Error(`${JSON.stringify(request)} was not refused as too large`);
  return seconds;
}

export default async function measure() {
  const plain = PLAIN_GAMES / baselineRate();
  const leduc = await solved(LEDUC, -0.085606424);
  report("Leduc poker to a width of 0.001, beside 1,500,000 plain games", leduc.seconds / plain, {
    atMost: 1,
    note: `${leduc.seconds.toFixed(2)} s against ${plain.toFixed(2)} s`,
  });

  const dice = await solved({ game: "liars-dice", strategy: "best" }, -7 / 258);
  report("liar's dice, one die each, as a direct request", dice.seconds, { unit: "s", note: dice.note });
  report("liar's dice: peak memory a node", dice.bytesPerNode, { atMost: 100, unit: "bytes" });

  const bids = await solved({ game: "sealed-bids", strategy: "best", lots: 4, coins: 10 }, 0);
  report("sealed bids, 4 lots and 10 coins, turn by turn", bids.seconds, { unit: "s", note: bids.note });
  report("sealed bids: peak memory a node", bids.bytesPerNode, { atMost: 100, unit: "bytes" });

  const soccer = await solved(SOCCER, 0);
  report("grid soccer, simultaneous moves with cycles", soccer.seconds, { unit: "s", note: soccer.note });

  report("refusing sixteen spies", await refused({ game: "sixteen-spies", strategy: "best" }), { unit: "s" });
}
