import { baselineRate, bestSeconds, report, withServer } from "./harness.mjs";

export default async function measure() {
  await withServer(["--workers", "1"], async (server) => {
    const solve = await bestSeconds(() => server.post("/v1/solve", { preset: "box", strategy: "best" }), 20);
    const profile = await bestSeconds(() => server.post("/v1/profile", { preset: "box" }), 10);
    report("box race: time over (5 solves + 100,000 baseline games)", profile / (5 * solve + 1e5 / baselineRate()), {
      atMost: 1,
      note: `${(profile * 1000).toFixed(1)} ms`,
    });
    const small = server.memory();
    await server.post("/v1/profile", { preset: "box", games: 1e7 });
    report("peak memory for 10^7 games over that for 10^5", server.memory() / small, { atMost: 1.1 });

    for (const name of ["five-colours", "deck-builder"]) {
      const seconds = await bestSeconds(() => server.post("/v1/profile", { game: name, seed: 1 }), 1);
      report(`default profile of ${name}, one core`, seconds, { atMost: 60, unit: "s" });
    }
  });
}
