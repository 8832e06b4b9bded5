// What an impact costs under `learned`, beside one training of the same game, and how narrow its intervals are.
import { report, withServer } from "./harness.mjs";

// Ten lures, of which the dearer catch more. Two anglers fish in turn, and the first to 30 wins.
const script = `
sides = { "first", "second" }
local lures = {}
for i = 1, 10 do lures[i] = { name = "lure" .. i, size = i } end
function setup() return { catch = { 0, 0 }, mover = roll(2) } end
function turn(state)
  local me, offer = state.mover, {}
  for _, lure in ipairs(lures) do
    if roll(2) == 1 then offer[#offer + 1] = lure end
  end
  local lure = #offer > 0 and choose(sides[me], offer)
  if lure and roll(14) > lure.size then state.catch[me] = state.catch[me] + lure.size end
  if state.catch[me] >= 30 then return sides[me] end
  state.mover = 3 - me
end`;

async function timed(server, path, request) {
  const start = performance.now();
  const reply = await server.post(path, { script, strategy: "learned:15000", ...request });
  return { reply, seconds: (performance.now() - start) / 1000 };
}

async function measure(server) {
  await timed(server, "/v1/simulate", { games: 28, seed: 1 }); // so that neither of the two below waits for the compiler
  const training = await timed(server, "/v1/simulate", { games: 28, seed: 2 });
  const impact = await timed(server, "/v1/impact", { seed: 2 });
  report("ban_cost and force_cost of ten cards, in trainings", impact.seconds / training.seconds, {
    atMost: 20,
    note: `${impact.seconds.toFixed(1)} s`,
  });
  const widths = impact.reply.options.map(({ ban_cost: { interval } }) => 50 * (interval[1] - interval[0]));
  report("the widest interval of those ban_costs", Math.max(...widths), { atMost: 2, unit: "points either way" });
}

export default async function () {
  await withServer(["--workers", "1", "--max-seconds", "600"], measure);
}
