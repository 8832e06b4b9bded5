import assert from "node:assert/strict";
import { errorBeside, field, follow, pageTest, region, sees, server, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";
import { downloaded } from "./tables.mjs";

/** Each army wins in proportion to its might. */
const ARMIES = `rules = { left = "ants", right = "bees", armies = { ants = { might = 2 }, bees = { might = 3 } } }
sides = { "west", "east" }
function setup() return {} end
function turn() return sides[spin { rules.armies[rules.left].might, rules.armies[rules.right].might }] end`;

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

  pageTest("a simulated proposal opens with the very figures that it promised", async (page) => {
    await visit(page, { view: "tune", script: COIN, method: "simulation", tolerance: 0.1 });
    const promised = await page.locator(".candidate .shares li").nth(2).innerText();
    assert.match(promised, /^heads \d+\.\d%\s+\d+\.\d% to \d+\.\d%$/);
    await follow(page, "Apply Faces: 7 → 5");
    await sees(region(page, "Pinned result"), "Faces: 7 → 5");
    await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
    const opened = await region(page, "Who wins").getByRole("listitem").first().innerText();
    assert.deepEqual(opened.match(/[\d.]+%/g), promised.match(/[\d.]+%/g));
  });

  pageTest("nothing can be applied while proposals are outdated, or when none is needed", async (page) => {
    await visit(page, { view: "tune", script: COIN });
    const apply = page.getByRole("link", { name: /^Apply/ });
    await apply.first().waitFor();
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/v1/tune", (route) => held.then(() => route.continue()), { times: 1 });
    await field(page, "Faces").fill("5");
    await page.getByRole("button", { name: "Apply", disabled: true }).first().waitFor();
    assert.equal(await apply.count(), 0);
    release();
    await sees(page, "Already on target");
    assert.equal(await page.getByText("Apply").count(), 0);
  });

  pageTest("chosen columns are tuned over every match-up, into the user's own spreadsheet", async (page) => {
    const sheet =
      "Name;Tents;Die;Wall;Scouts;Ladders;Note\nboar;14;6;0;0;no;a\nheron;10;4;0;3;yes;b\nlynx;8;8;0;1;no;c\n";
    await visit(page, {
      view: "tune",
      game: "clans",
      "tables.clans": sheet,
      tolerance: 0.1,
      adjust: '["clans.*.die"]',
    });
    await page.getByText("What may change").click();
    await field(page, "Tents").check();
    await field(page, "Die").uncheck();
    await page.getByText("Which cases must hold").click();
    await field(page, "Match-ups").selectOption("once");
    const after = page.getByRole("group", { name: "After" });
    await after.getByRole("link").first().waitFor();
    assert.equal(await after.locator(".fair").count(), 3);
    await sees(page.getByRole("group", { name: "Before" }), "65.1%");
    const balanced = await downloaded(page, "Download the clans");
    const withoutTents = (text) => text.replace(/^(\w+);\d+/gm, "$1");
    assert.notEqual(balanced, sheet);
    assert.equal(withoutTents(balanced), withoutTents(sheet));
    const promised = await after.getByRole("link").allInnerTexts();
    await page
      .getByRole("link", { name: /^Apply/ })
      .first()
      .click();
    await sees(region(page, "Summary"), "Fair in 3 of 3 cases");
    assert.deepEqual(await page.getByRole("group", { name: "Every case" }).getByRole("link").allInnerTexts(), promised);
  });

  pageTest("a number moves only within the range that was typed", async (page) => {
    await visit(page, { view: "tune", script: COIN, adjust: '["faces"]' });
    await page.getByText("What may change").click();
    await field(page, "Faces from").fill("6");
    await sees(page.locator(".candidate").nth(1), "The nearest: Faces: 7 → 6");
    await field(page, "Faces up to").fill("2");
    await sees(page.getByRole("group", { name: "What may change" }), "Faces runs backwards");
  });

  pageTest(
    "unfair factions are evened out by their own numbers, though the script gives them no range",
    async (page) => {
      await visit(page, { view: "matchups", script: ARMIES, games: 100 });
      await sees(page, "Not used: this answer is worked out without playing");
      assert.equal(await page.getByText("Varied in this view").count(), 2);
      await follow(page, "Make them all fair");
      await page
        .getByRole("link", { name: /^Apply/ })
        .first()
        .click();
      await sees(region(page, "Summary"), "Fair in 1 of 1");
    },
  );

  pageTest("a job opens with its spreadsheet, its target and its ranges", async (page) => {
    const tables = { armies: "name,might\nants,1\nbees,4\n" };
    const [target, adjust] = [{ outcome: "west", probability: 0.4 }, { "armies.*.might": { from: 2, to: 6 } }];
    const { id } = await server.post("/v1/jobs", { task: "tune", script: ARMIES, tables, target, adjust });
    await visit(page, { view: "jobs", job: id });
    await sees(region(page, "What was asked"), "Armies: a spreadsheet");
    await follow(page, "Open these rules");
    await sees(page, "Your spreadsheet");
    await page.getByText("What may change").click();
    assert.equal(await field(page, "Armies might up to").inputValue(), "6");
    assert.equal(await field(page, "Chance, 0 to 1").inputValue(), "0.4");
  });

  pageTest("a job's proposal opens with the job's own cases", async (page) => {
    const across = [{ spare: 1 }, { spare: 2 }];
    const { id } = await server.post("/v1/jobs", { task: "tune", script: COIN, across, adjust: ["faces"], seed: 1 });
    await visit(page, { view: "jobs", job: id });
    await follow(page, "Apply Faces: 7 → 5");
    await sees(region(page, "Summary"), "Fair in 2 of 2 cases");
  });

  pageTest("a long search shows its best so far", async (page) => {
    const best = { changes: { faces: 6 }, description: "Change faces from 7 to 6.", miss: 0.2, seems_met: false };
    const job = { id: "slow", task: "tune", status: "running", progress: 0.5, preview: { tried: 12, best } };
    const refusal = { status: 422, contentType: "application/problem+json", json: { status: 422, remedies: ["job"] } };
    await page.route("**/v1/tune", (route) => route.fulfill(refusal));
    await page.route(/\/v1\/jobs/, (route) => route.fulfill({ json: job }));
    await visit(page, { view: "tune", script: COIN });
    assert.match(await region(page, "The best so far").innerText(), /12 tried.*faces from 7 to 6.*20\.0 points off/s);
  });
}
