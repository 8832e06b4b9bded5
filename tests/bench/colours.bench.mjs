// Five colours through a real server with one worker: random games beside a plain version, and the tree search.
import { execFileSync } from "node:child_process";

import { bestSeconds, report, withServer } from "./harness.mjs";

const ONE_WORKER = ["--workers", "1", "--max-seconds", "600"];
const MIB = 2 ** 20;

const board = (width, height, more = {}) => ({ game: "five-colours", width, height, ...more });

function plainRate() {
  const rates = [1, 2, 3].map(() => parseFloat(execFileSync("build/bench/plain_colours", ["8", "20000"])));
  return Math.max(...rates);
}

async function simulate(server, request) {
  let reply;
  const seconds = await bestSeconds(async () => (reply = await server.post("/v1/simulate", { ...request, seed: 1 })));
  const rate = request.games / seconds;
  return { rate, moveNanoseconds: 1e9 / rate / reply.measures.turns.mean };
}

async function search(server, width, height, runs) {
  let reply;
  const request = board(width, height, { proof: "search" });
  const seconds = await bestSeconds(async () => (reply = await server.post("/v1/solve", request)), runs);
  return { seconds, nodes: reply.meta.nodes, note: `${reply.winner} wins` };
}

async function play(server) {
  const small = await simulate(server, board(8, 8, { games: 1e6 }));
  const large = await simulate(server, board(100, 100, { games: 5000 }));
  const note = `${Math.round(small.rate).toLocaleString("en")} games/s`;
  report("random games on 8x8, beside a plain version", small.rate / plainRate(), { atLeast: 10, note });
  report("a move on 100x100, beside one on 8x8", large.moveNanoseconds / small.moveNanoseconds, {
    atMost: 4,
    note: `${large.moveNanoseconds.toFixed(1)} ns a move`,
  });
  const searched = await simulate(server, board(8, 8, { games: 10, strategy: "mcts" }));
  report("mcts on 8x8, 1,000 playouts a move", searched.moveNanoseconds / 1e6, { unit: "ms a move" });
}

async function solve(server) {
  const tiny = await search(server, 3, 3);
  report("tree search of 3x3", tiny.seconds * 1000, { unit: "ms", note: tiny.note });
  const small = await search(server, 4, 4);
  report("tree search of 4x4 without the symmetry proof", small.nodes, {
    atMost: 1e8,
    unit: "nodes",
    note: small.note,
  });
  const large = await search(server, 5, 5, 1);
  report("tree search of 5x5", large.nodes, { unit: "nodes", note: `${large.note}, ${large.seconds.toFixed(1)} s` });
  report("peak memory after that search", server.memory() / MIB, { atMost: 512, unit: "MiB" });
}

export default async function () {
  await withServer(ONE_WORKER, play);
  await withServer(ONE_WORKER, solve);
  await withServer(ONE_WORKER, async (server) => {
    const seconds = await bestSeconds(() => server.post("/v1/solve", board(4, 4, { strategy: "random" })), 1);
    report("exact solve of 4x4 under random play", seconds, { unit: "s" });
  });
}
