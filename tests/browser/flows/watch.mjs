import assert from "node:assert/strict";
import { copied, field, pageTest, press, region, sees, server, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

export default function watch() {
  pageTest("steps through a race on the river, beside each side's chances", async (page) => {
    const { moves, summary } = await server.post("/v1/replay", { seed: 5 });
    await visit(page, { view: "watch", seed: 5 });
    await sees(region(page, "Chances to win"), "59.4%");
    await page.getByRole("img", { name: /The boat is at 0; \w+ is on strip 6/ }).waitFor();
    await press(page, "Next move");
    await sees(region(page, "The game"), moves[0].text);
    await press(page, "Play");
    await sees(region(page, "The latest moves"), moves[1].text);
    await field(page, "Move").fill(String(moves.length));
    await sees(region(page, "The game"), summary);
    await sees(region(page, "Chances to win"), "100.0%");
  });

  pageTest("draws a board, with the mirror proof", async (page) => {
    await visit(page, { view: "watch", game: "five-colours", "rules.width": 4, "rules.height": 2, move: 3 });
    const board = page.getByRole("img", { name: "The board after 3 moves" });
    await board.waitFor();
    const bordersAndPieces = await board.locator(".board-initial").count();
    assert.equal(bordersAndPieces, 4 + 3);
    await sees(region(page, "The mirror proof"), "swapping red with green and blue with yellow");
    await page.getByRole("img", { name: "each joined to its answer by a half turn" }).waitFor();
    await sees(region(page, "The winning moves"), "Every move open to first loses");
  });

  pageTest("marks the winning moves on the board", async (page) => {
    const rules = { "rules.width": 3, "rules.height": 3, "rules.full_board": "second_loses" };
    await visit(page, { view: "watch", game: "five-colours", ...rules });
    const moves = region(page, "The winning moves");
    await sees(moves, "Of the 24 moves open to first, these win: b2 red, b2 blue, b2 green, b2 yellow.");
    await moves.getByRole("img", { name: "with 4 moves marked" }).waitFor();
  });

  pageTest("a scripted game shows its text and state", async (page) => {
    await visit(page, { view: "watch", script: COIN });
    await press(page, "Next move");
    await sees(region(page, "The game"), "The coin spins.");
    assert.match(await page.getByRole("group", { name: "State" }).innerText(), /tosses\s+1/);
  });

  pageTest("one seat sees only its own card, and the command asks for the chances too", async (page) => {
    await visit(page, { view: "watch", game: "kuhn-poker", "strategy.second": "honest" });
    await sees(region(page, "The game"), "First: random play · Second: honest");
    await page.getByLabel("Seen by").selectOption("second");
    await sees(region(page, "The game"), "Only what second can see");
    assert.match(await page.getByRole("group", { name: "State" }).innerText(), /^card\s+\d$/);
    assert.match(await copied(page, "Copy as curl"), /"seen_by":"second","explain":true/);
  });
}
