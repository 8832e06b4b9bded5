import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { errorBeside, field, pageTest, press, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

export default function sweep() {
  pageTest("one rule gives a line with the fair band, and a click opens that point's rules", async (page) => {
    await visit(page, { view: "sweep", script: COIN, x: "faces", "x.from": 3, "x.to": 8 });
    const chart = region(page, "Fair in 1 of 6 cases").getByRole("img");
    await sees(chart, /^fair$/);
    const { x, y, width } = await chart.locator("circle").nth(2).boundingBox();
    await page.mouse.click(x + width / 2, y);
    await sees(region(page, "Verdict"), "On an even keel");
    assert.equal(await field(page, "Faces").inputValue(), "5");
  });

  pageTest("two rules give a heat map whose fair cell opens its rules", async (page) => {
    await visit(page, { view: "sweep", "x.from": 10, "x.to": 12 });
    await field(page, "Against").selectOption("caught_roll");
    const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: "nothing" }) });
    await row.locator(".fair").getByRole("link", { name: "−0.8" }).click();
    await sees(region(page, "Who wins"), "49.6%");
    assert.equal(await field(page, "Board length").inputValue(), "11");
    assert.equal(await field(page, "Caught roll").inputValue(), "nothing");
  });

  pageTest("an impossible row gives its reason, and the CSV has every row", async (page) => {
    await visit(page, { view: "sweep", x: "fishers", "x.from": 4, "x.to": 6 });
    await sees(region(page, "Every row").getByRole("row").last(), /fishers/);
    const download = page.waitForEvent("download");
    await press(page, "Download CSV");
    const lines = readFileSync(await (await download).path(), "utf8")
      .trim()
      .split("\n");
    assert.deepEqual(
      lines.map((line) => line.split(",")[0]),
      ["fishers", "4", "5", "6"],
    );
  });

  pageTest("a faulty range is explained beside it", async (page) => {
    await visit(page, { view: "sweep", "x.step": "0" });
    assert.match(await errorBeside(page, "Step"), /above 0/);
    await field(page, "Step").fill("1");
    await field(page, "From").fill("99");
    await sees(page.getByRole("group", { name: "First rule" }), "backwards");
  });

  pageTest("a forced win stands clear of the fair band", async (page) => {
    const rules = { game: "five-colours", "rules.height": 2, x: "width", "x.from": 2, "x.to": 6, "x.step": 2 };
    await visit(page, { view: "sweep", ...rules, method: "simulation", games: 200 });
    const card = region(page, "Fair in 0 of 3 cases");
    await sees(card, "a forced win under best play");
    const band = await card.locator('[aria-label="rect"]').boundingBox();
    const crosses = await card.locator('[aria-description="forced wins"]').last().boundingBox();
    assert.ok(crosses.y > band.y + band.height);
    assert.equal(await card.locator("circle").count(), 0);
  });

  pageTest("a heat map marks the cases that are too close to call", async (page) => {
    const axes = { x: "faces", "x.from": 5, "x.to": 9, "x.step": 4, y: "spare", "y.from": 1, "y.to": 1 };
    await visit(page, { view: "sweep", script: COIN, ...axes, method: "simulation", games: 100 });
    await sees(page, "too close to call");
    assert.equal(await page.locator(".heat-map .undecided").count(), 1);
  });

  pageTest("the range runs through the typed value, and through a number in a table", async (page) => {
    await visit(page, { view: "sweep", script: COIN, "rules.spare": 103, x: "spare" });
    await page.getByRole("link", { name: "Open Spare 103" }).waitFor();
    await visit(page, { view: "sweep", game: "clans", "set.clans.boar.scouts": 1, x: "clans.boar.scouts" });
    await sees(page, "The dotted line marks your rules: 1");
    await page.getByRole("link", { name: "Open Boar scouts 5" }).click();
    await sees(page.getByRole("complementary"), "Boar scouts is set to 5");
  });
}
