import assert from "node:assert/strict";
import { errorBeside, field, follow, pageTest, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

export default function tune() {
  pageTest("applying a ranked change opens it beside the old rules", async (page) => {
    await visit(page, { view: "tune" });
    await follow(page, "Apply Caught roll: boat → nothing");
    await sees(region(page, "Verdict"), "On an even keel");
    await sees(region(page, "Pinned result"), "Caught roll: boat → nothing");
  });

  pageTest("a target chance leads the ranking", async (page) => {
    await visit(page, { view: "tune", script: COIN });
    await field(page, "Aim for").selectOption("tails");
    await field(page, "Chance, 0 to 1").fill("0.4");
    await sees(page.locator(".candidate").nth(1), "Faces: 7 → 6");
  });

  pageTest("bounds on the length leave out longer games, and crossed bounds are explained", async (page) => {
    await visit(page, { view: "tune", "require.turns.mean.max": 24 });
    await sees(page, "The rules as they are");
    const [, ...lengths] = await page.getByText("turns on average").allInnerTexts();
    assert.ok(lengths.length > 0 && lengths.every((text) => parseFloat(text) <= 24), lengths.join());
    await field(page, "Mean turns from").fill("30");
    assert.match(await errorBeside(page, "Mean turns from"), /30/);
  });

  pageTest("fair rules that break a bound are not called on target", async (page) => {
    await visit(page, { view: "tune", "rules.caught_roll": "nothing", "require.turns.mean.max": 24 });
    await sees(page, "The target is within reach");
    await sees(page, "Outside the bounds");
  });
}
