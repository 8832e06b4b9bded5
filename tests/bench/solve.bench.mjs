// Exact solves of the race through a real server with one worker, beside the plain race's time for a number of games.
import { baselineRate, bestSeconds, report, withServer } from "./harness.mjs";

const ONE_WORKER = ["--workers", "1"];
const milliseconds = (seconds) => `${Number((1000 * seconds).toPrecision(3))} ms`;

async function againstBaseline(server, rate, { work, path, request, games, runs }) {
  const seconds = await bestSeconds(() => server.post(path, request), runs);
  const note = `${milliseconds(seconds)} against ${milliseconds(games / rate)}`;
  report(`${work}, beside ${games.toLocaleString("en")} plain games`, seconds / (games / rate), { atMost: 1, note });
}

/** On a fresh server, so that the peak of memory is this solve's own. */
function longRiver(board_length, runs) {
  return withServer(ONE_WORKER, async (server) => {
    await server.post("/v1/solve", {});
    const before = server.memory("VmRSS");
    let reply;
    const solve = async () => (reply = await server.post("/v1/solve", { board_length }));
    const first = await bestSeconds(solve, 1);
    const bytesAState = (server.memory() - before) / reply.states;
    const seconds = Math.min(first, await bestSeconds(solve, runs - 1));
    return { seconds, bytesAState, size: reply.states * reply.measures.turns.distribution.length };
  });
}

async function refusal(server, request) {
  const reply = await fetch(`${server.url}/v1/solve`, { method: "POST", body: JSON.stringify(request) });
  await reply.text();
  if (reply.status !== 422) throw new Error(`${JSON.stringify(request)} gave ${reply.status}, not 422`);
}

export default async function () {
  const rate = baselineRate();
  await withServer(ONE_WORKER, async (server) => {
    for (const target of [
      { work: "exact default race, full report", path: "/v1/solve", request: {}, games: 1e4, runs: 200 },
      { work: "exact, 31 strips", path: "/v1/solve", request: { board_length: 31 }, games: 1e6, runs: 5 },
      { work: "default tune", path: "/v1/tune", request: {}, games: 1e6, runs: 5 },
    ]) {
      await againstBaseline(server, rate, target);
    }
    const refused = await bestSeconds(() => refusal(server, { board_length: 1000, colours: 64 }));
    report("refusing 1,000 strips and 64 colours", 1000 * refused, { unit: "ms" });
  });

  const short = await longRiver(31, 5);
  const long = await longRiver(61, 3);
  const note = `${milliseconds(short.seconds)} to ${milliseconds(long.seconds)}`;
  const growth = long.seconds / long.size / (short.seconds / short.size);
  report("31 to 61 strips: time over states × values listed", growth, { atMost: 1, note });
  report("31 strips: peak memory a state", short.bytesAState, { atMost: 200, unit: "bytes" });
  report("61 strips: peak memory a state", long.bytesAState, { atMost: 200, unit: "bytes" });
}
