import assert from "node:assert/strict";
import { field, pageTest, region, sees, visit } from "../harness.mjs";
import { downloaded } from "./tables.mjs";

/** The higher bid wins, so `bid_high` beats everything. */
const BIDS = `sides = { "first", "second" }
function setup() return {} end
function turn()
  local one, other = choose("first", { 1, 2 }), choose("second", { 1, 2 })
  return one > other and "first" or other > one and "second" or "draw"
end
strategies = { bid_high = function() return 2 end, bid_low = function() return 1 end }`;

const rowOf = (place, name) => place.getByRole("rowheader", { name }).locator("..");

export default function matchups() {
  pageTest("strategies meet in a matrix, with the one that beats all", async (page) => {
    await visit(page, { view: "matchups", script: BIDS, strategies: '["random","bid_high","bid_low"]' });
    assert.match(await rowOf(region(page, "Who beats whom"), "Bid high").innerText(), /75\.0%\s+100\.0%/);
    assert.match(await region(page, "The ranking").innerText(), /Bid high\s+Beats all the others/);
    await sees(region(page, "The safest mix"), "100.0%");
    assert.doesNotMatch(await page.getByRole("main").innerText(), /bid_/);
    assert.match(await downloaded(page), /\nbid_high,random,0\.75,/);
    await field(page, "Bid high").uncheck();
    await rowOf(region(page, "Who beats whom"), "Bid high").waitFor({ state: "detached" });
  });

  pageTest("factions meet in a matrix, whose cell opens that match-up", async (page) => {
    await visit(page, { view: "matchups", game: "clans" });
    await sees(region(page, "Summary"), "of 6 cases");
    await rowOf(region(page, "Every case"), "boar").getByRole("link", { name: "58.6%" }).click();
    await sees(region(page, "Who wins"), "58.6%");
    assert.equal(await page.getByRole("textbox", { name: "South" }).inputValue(), "badger");
  });
}
