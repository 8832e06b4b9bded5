import assert from "node:assert/strict";
import { errorBeside, field, pageTest, press, region, sees, server, visit } from "../harness.mjs";

export default function explore() {
  pageTest("opens on the exact odds of the default game, which follow a slider", async (page) => {
    await visit(page);
    await sees(region(page, "Who wins"), "59.4%");
    await sees(region(page, "Verdict"), "Leans to fishers by 18.9 points");
    await sees(region(page, "Verdict"), /^Exact$/);
    await sees(region(page, "Turns"), "26.3");
    await field(page, "Board length slider").fill("13");
    await sees(region(page, "Who wins"), "59.2%");
    await sees(region(page, "Turns"), "31.4");
    assert.ok((await region(page, "Turns").locator("svg rect").count()) > 20);
  });

  pageTest("simulates where an exact answer is dear, says so, and shows intervals", async (page) => {
    await visit(page, { "rules.board_length": 200, "rules.colours": 12, games: 2000 });
    await sees(region(page, "Verdict"), "Simulated, 2,000 games");
    await sees(region(page, "Who wins"), /\d+\.\d% to \d+\.\d%/);
  });

  pageTest("a preset fills the form, and a strategy changes the odds", async (page) => {
    await visit(page);
    await field(page, "Preset").selectOption("box");
    await sees(region(page, "Who wins"), "51.8%");
    assert.equal(await field(page, "Tie").inputValue(), "draw");
    await field(region(page, "Who is playing"), "Fish").selectOption("best");
    await sees(region(page, "Who wins"), "50.5%");
  });

  pageTest("every listed game gets a form of its rules, and an answer", async (page) => {
    const { games } = await (await fetch(`${server.url}/v1/games`)).json();
    for (const { name, rules } of games) {
      await visit(page, { game: name, method: "simulation", games: 50 + name.length });
      await sees(region(page, "Verdict"), `Simulated, ${50 + name.length} games`);
      assert.equal(await region(page, "Rules").locator(".field").count(), Object.keys(rules).length, name);
    }
  });

  pageTest("a newer request cancels the one in flight", async (page) => {
    await visit(page);
    await sees(region(page, "Who wins"), "59.4%");
    const held = new Promise((resolve) => page.route("**/v1/solve", resolve, { times: 1 }));
    await field(page, "Board length slider").fill("12");
    const route = await held;
    const cancelled = page.waitForEvent("requestfailed", (request) => request === route.request());
    await field(page, "Board length slider").fill("13");
    assert.equal((await cancelled).postDataJSON().rules.board_length, 12);
    await sees(region(page, "Who wins"), "59.2%");
  });

  pageTest("a small simulation stands in for a slow answer until it comes", async (page) => {
    const held = [];
    await page.route("**/v1/solve", (route) => (held.push(route) > 1 ? route.continue() : undefined));
    await visit(page);
    await sees(region(page, "Verdict"), "Simulated, 1,000 games");
    await held[0].continue();
    await sees(region(page, "Verdict"), /^Exact$/);
  });

  pageTest("a pinned result is compared with the current one, also after a reload", async (page) => {
    await visit(page);
    await press(page, "Pin to compare");
    await field(page, "Caught roll").selectOption("nothing");
    await sees(region(page, "Who wins"), "+9.1 on pinned");
    await page.reload();
    await sees(region(page, "Pinned result"), "Caught roll: boat → nothing");
    assert.match(await region(page, "Pinned result").innerText(), /Fishers\s+59\.4%.*Edge\s+18\.9 points/s);
    await press(page, "Unpin");
    await region(page, "Pinned result").waitFor({ state: "detached" });
  });

  pageTest("pinning during a slow answer pins the question, and not its stand-in", async (page) => {
    const held = [];
    await page.route("**/v1/solve", (route) => (held.push(route) > 1 ? route.continue() : undefined));
    await visit(page);
    await sees(region(page, "Verdict"), "Simulated, 1,000 games");
    await press(page, "Pin to compare");
    await field(page, "Board length").fill("13");
    await sees(region(page, "Pinned result"), /^Exact$/);
    await sees(region(page, "Pinned result"), "59.4%");
  });

  pageTest("an error appears beside its field, keeps what was typed, and hides the old result", async (page) => {
    await visit(page);
    await sees(region(page, "Who wins"), "59.4%");
    await field(page, "Fishers").fill("six");
    assert.match(await errorBeside(page, "Fishers"), /whole number/);
    assert.equal(await field(page, "Fishers").inputValue(), "six");
    assert.equal(await region(page, "Who wins").count(), 0);
    await press(page, "Reset Fishers");
    await sees(region(page, "Who wins"), "59.4%");
  });
}
