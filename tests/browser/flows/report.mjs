import assert from "node:assert/strict";
import { pageTest, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

export default function report() {
  pageTest("an equilibrium leads with the stake, and gives its value and its choices", async (page) => {
    await visit(page, { game: "kuhn-poker", "strategy.*": "best", maximise: "chips", by: "outcome" });
    await sees(region(page, "Verdict").getByRole("heading"), "Chips: −0.0556 on average");
    await sees(region(page, "Verdict"), /^Equilibrium$/);
    await sees(region(page, "What best play is worth"), "−0.0556");
    const bluff = region(page, "How best play chooses").getByRole("row", { name: /^Second card 1, facing check/ });
    assert.match(await bluff.innerText(), /check 66\.7%\s+bet 33\.3%/);
    assert.match(await region(page, "Split by outcome").innerText(), /Mean chips.*First\s+\d+\.\d%/s);
  });

  pageTest("a warning stands beside the verdict, and above a sweep", async (page) => {
    const script = COIN.replace('say("The coin spins.")', "if roll(2) == 1 then return end");
    const capped = { script, method: "simulation", games: 200, max_turns: 1 };
    for (const view of ["", "sweep"]) {
      await visit(page, { ...capped, view });
      await page.getByRole("heading", { name: view ? "Every row" : "Who wins" }).waitFor();
      assert.match(await page.locator(".notice").innerText(), /Some games never ended.*Raise the cap on turns/s);
    }
  });

  pageTest("a trained player's report keeps its learning curve", async (page) => {
    await visit(page, { game: "kuhn-poker", "strategy.*": "learned:200", games: 200 });
    await region(page, "How it learned").locator("circle").first().waitFor();
    await sees(region(page, "Verdict"), "assumes play trained on 200 games by");
  });
}
