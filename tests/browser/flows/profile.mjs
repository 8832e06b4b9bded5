import assert from "node:assert/strict";
import { pageTest, region, sees, server, visit } from "../harness.mjs";

export default function profile() {
  pageTest("shows the sentence, the skill ladder and the drama figures", async (page) => {
    const { summary, drama } = await server.post("/v1/profile", { preset: "box", seed: 1 });
    await visit(page, { view: "profile", preset: "box" });
    await sees(region(page, "Summary").getByRole("heading"), "so the dice decide");
    await sees(region(page, "Summary"), summary.split(". ").at(-1));
    const ladder = region(page, "Skill ladder of fish");
    assert.match(
      await ladder.innerText(),
      /\+0\.2 points.*Worst play.*Random play\s+36\.2%\s+Front.*Best play\s+36\.4%/s,
    );
    await sees(region(page, "Decisions and drama"), `${(Math.round(1000 * drama.comeback.mean) / 10).toFixed(1)}%`);
  });

  pageTest("a ladder for points gives means, and names the game's own players", async (page) => {
    await visit(page, { view: "profile", game: "kuhn-poker", maximise: "chips", games: 200 });
    const text = await region(page, "Skill ladder of first").innerText();
    assert.match(text, /Best play gains [\d.]+ chips on random play.*Mean chips.*Random play\s+0\.13/s);
  });
}
