import assert from "node:assert/strict";
import { field, pageTest, region, sees, visit } from "../harness.mjs";

/** Picking the larger prize wins for certain, and scores 3. */
const PICK = `sides = { "player" }
outcomes = { "house" }
function setup() return {} end
function turn()
  local prize = choose("player", { 1, 3 })
  return prize == 3 and "player" or "house", { points = prize }
end`;

export default function players() {
  pageTest("skilled players are perfect where the game can be solved, and search where it cannot", async (page) => {
    await visit(page, { script: PICK });
    await sees(region(page, "Who wins"), "50.0%");
    await field(page, "Skill").selectOption("skilled");
    await sees(region(page, "Who wins"), "100.0%");
    assert.equal(await field(page, "Player").inputValue(), "best");

    await visit(page, { game: "five-colours", "rules.width": 2, "rules.height": 2, games: 1 });
    const tooLarge = { status: 422, contentType: "application/problem+json", json: { status: 422, detail: "" } };
    await region(page, "Who wins").waitFor();
    await page.route("**/v1/solve", (route) => route.fulfill(tooLarge), { times: 1 });
    await field(page, "Skill").selectOption("skilled");
    await sees(region(page, "Who is playing"), "Too large to solve");
  });

  pageTest("skilled play can be for the fewest points instead of the win", async (page) => {
    await visit(page, { script: PICK, "strategy.*": "best" });
    await sees(region(page, "Who wins"), "100.0%");
    await field(page, "Play for").selectOption("minimise points");
    await sees(region(page, "Points"), /^1$/);
  });

  pageTest("a number may be typed as the page prints it, and one that does nothing says so", async (page) => {
    await visit(page);
    await field(page, "Games to simulate").fill("10,000");
    await sees(region(page, "Working out"), "Not used");
    await field(page, "Method").selectOption("simulation");
    await sees(region(page, "Verdict"), "Simulated, 10,000 games");
  });

  pageTest("a refusal is in the page's own words", async (page) => {
    await visit(page, { view: "sweep", "x.step": "0" });
    assert.doesNotMatch(await page.getByRole("alert").innerText(), /Bad request|vary\.|board_length/);
  });
}
