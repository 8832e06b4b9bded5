import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copied, errorBeside, field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";
import { LONG_COIN } from "../scripts.mjs";

export default function sharing() {
  pageTest("a copied link opens the same rules, and Back returns from another view", async (page) => {
    await visit(page);
    await field(page, "Fish start").fill("7");
    const link = await copied(page, "Copy link");
    await page.goto("about:blank");
    await page.goto(link);
    await sees(region(page, "Who wins"), "63.5%");
    await follow(page, "Jobs");
    await page.goBack();
    assert.equal(await field(page, "Fish start").inputValue(), "7");
  });

  pageTest("the curl command survives a shell, whatever the names hold", async (page) => {
    const colours = ["it's", '"$HOME"', "`id`", "a\\b!", "$(id)", "é"];
    await visit(page, { "rules.colours": colours.join(", ") });
    await sees(region(page, "Who wins"), "59.4%");
    const reply = execFileSync("sh", ["-c", `${await copied(page, "Copy as curl")} --silent`]);
    assert.deepEqual(JSON.parse(reply).rules.colours, colours);
  });

  pageTest("the curl command for a script of 140 KB runs", async (page) => {
    await visit(page, { script: LONG_COIN });
    await sees(region(page, "Who wins"), "70.0%");
    const reply = execFileSync("sh", { input: await copied(page, "Copy as curl"), stdio: ["pipe", "pipe", "ignore"] });
    assert.equal(JSON.parse(reply).verdict.favours, "heads");
  });

  pageTest("without a clipboard, the text is shown to copy by hand", async (page) => {
    await visit(page);
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await press(page, "Copy as curl");
    assert.match(await field(page, "Text to copy").inputValue(), /^curl 'http.*\/v1\/solve' -d '\{/);
  });

  pageTest("a link with an unknown game or rule says which", async (page) => {
    await visit(page, { game: "chess" });
    assert.match(await errorBeside(page, "Game"), /no game named “chess”/);
    await visit(page, { "rules.constructor": "1" });
    assert.match(await errorBeside(page, "Constructor"), /constructor/);
  });

  pageTest("the API reference lists the routes and their fields", async (page) => {
    await visit(page, { view: "api" });
    await page.locator("summary", { hasText: /POST\s*\/v1\/sweep/ }).click();
    await sees(page.locator("details[open] dt code"), /^vary$/);
  });
}
