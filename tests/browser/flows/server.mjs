import assert from "node:assert/strict";
import { startServer, withServer } from "../../support/server.mjs";
import { copied, errorBeside, field, pageTest, press, region, sees, visit } from "../harness.mjs";

const FULL = { status: 503, title: "The server is full", detail: "Too many requests are at work." };

export default function server() {
  pageTest("a token is asked for once, sent with job events, and kept out of links and commands", (page) =>
    withServer(["--token", "open-sesame"], async ({ url }) => {
      await visit(page, { "rules.board_length": 13 }, url);
      await field(page, "Token").fill("wrong");
      await press(page, "Continue");
      assert.match(await errorBeside(page, "Token"), /did not accept/);
      assert.equal(await field(page, "Token").inputValue(), "");
      await field(page, "Token").fill("x".repeat(40_000));
      await press(page, "Continue");
      assert.match(await errorBeside(page, "Token"), /too long/);
      await field(page, "Token").pressSequentially("open-sesame");
      await press(page, "Continue");
      await sees(region(page, "Who wins"), "59.2%");
      await page.reload();
      assert.match(await copied(page, "Copy as curl"), /Bearer \$EVENKEEL_TOKEN/);
      assert.doesNotMatch(page.url(), /sesame/);

      const events = page.waitForResponse(/\/events$/);
      await visit(page, { method: "simulation", games: 1e12 }, url);
      assert.equal((await events).status(), 200);
    }),
  );

  pageTest("a server that is down is shown as such, and a retry carries on", async (page) => {
    const first = await startServer();
    try {
      await visit(page, {}, first.url);
      await sees(region(page, "Who wins"), "59.4%");
    } finally {
      await first.stop();
    }
    await field(page, "Board length").fill("13");
    await sees(page.getByRole("alert"), "The server cannot be reached");
    await withServer(["--port", new URL(first.url).port], async () => {
      await press(page, "Try again");
      await sees(region(page, "Who wins"), "59.2%");
    });
  });

  pageTest("a server that is full is shown as such, and a retry carries on", async (page) => {
    const refuse = (route) => route.fulfill({ status: 503, contentType: "application/problem+json", json: FULL });
    await page.route("**/v1/games", refuse, { times: 1 });
    await visit(page);
    await sees(page.getByRole("alert"), "The server is full");
    await press(page, "Try again");
    await sees(region(page, "Who wins"), "59.4%");
  });
}
