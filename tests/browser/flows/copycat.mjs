import { field, follow, pageTest, region, sees, visit } from "../harness.mjs";

/** Two equal heaps: whoever answers each move on the other heap takes the last stone. */
const HEAPS = `sides = { "first", "second" }
function setup() return { heaps = { 3, 3 }, player = "first" } end
function turn(state)
  local moves, player = {}, state.player
  for heap = 1, 2 do
    for take = 1, state.heaps[heap] do moves[#moves + 1] = { heap = heap, take = take } end
  end
  local move = choose(player, moves)
  state.heaps[move.heap] = state.heaps[move.heap] - move.take
  state.player = player == "first" and "second" or "first"
  if state.heaps[1] + state.heaps[2] == 0 then return player end
end`;

export default function copycat() {
  pageTest("a copycat is found in one's own script", async (page) => {
    await visit(page, { view: "copycat", script: HEAPS });
    await sees(region(page, "Summary"), "Copying wins for second");
    await sees(region(page, "Ways of copying"), "Always wins");
  });

  pageTest("a game of chance is told so, and is not marked as a mistake", async (page) => {
    await visit(page, { view: "copycat", game: "pig" });
    await sees(page, "This does not apply to the game");
    await field(page, "Game").and(page.locator('[aria-invalid="false"]')).waitFor();
  });

  pageTest("a board's copycat can be watched", async (page) => {
    await visit(page, { view: "copycat", game: "five-colours", "rules.width": 4, "rules.height": 2 });
    await page.getByRole("img", { name: "each joined to its answer by a half turn" }).waitFor();
    await follow(page, "Watch second play the mirror");
    await sees(region(page, "The game"), "First: random play · Second: mirror");
  });
}
