// What browsers most often differ on: the editor, long links and the clipboard. Playwright drives only its own build of
// Firefox, so this uses Puppeteer, which speaks WebDriver BiDi to Debian's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, it } from "node:test";
import puppeteer from "puppeteer-core";
import { startServer } from "../support/server.mjs";
import { COIN, LONG_COIN } from "./scripts.mjs";

describe("the dashboard in Firefox", { timeout: 240_000 }, () => {
  let browser, page, server;
  before(async () => {
    const extraPrefsFirefox = { "dom.events.testing.asyncClipboard": true };
    const options = { browser: "firefox", executablePath: "/usr/bin/firefox-esr", extraPrefsFirefox, timeout: 120_000 };
    [browser, server] = await Promise.all([puppeteer.launch(options), startServer()]);
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    await page.setViewport({ width: 1280, height: 900 });
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  const sees = (text) => page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
  const press = (name) => page.locator(`button::-p-text(${name})`).click();

  async function open(url) {
    await page.goto("about:blank");
    await page.goto(url);
  }
  const visit = (state) => open(`${server.url}/#${new URLSearchParams(state)}`);

  // Puppeteer's own waiting for a selector misses changes within a shadow root.
  const inEditor = (part) =>
    page.waitForFunction((wanted) => document.querySelector(".editor")?.shadowRoot?.querySelector(wanted), {}, part);

  async function goToTheEnd() {
    await (await inEditor(".cm-content")).click();
    await page.keyboard.down("Control");
    await page.keyboard.press("End");
    await page.keyboard.up("Control");
  }

  async function copied(button) {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await press(button);
    return (await page.waitForFunction(() => navigator.clipboard.readText())).jsonValue();
  }

  it("edits, completes and undoes a script, and keeps it", async () => {
    await visit({ view: "script", script: COIN.replace("faces = 7", "faces = 3") });
    await sees("30.0%");
    await goToTheEnd();
    await page.keyboard.type("function turn() return dice_s");
    await inEditor(".cm-tooltip-autocomplete");
    await page.keyboard.type("um(1, 4) == 1 and 'heads' or 'tails' end");
    await sees("25.0%");
    await visit({ view: "script" });
    await sees("25.0%");
    await goToTheEnd();
    await page.keyboard.type("!");
    await sees("The script has a mistake");
    await press("Undo");
    await sees("25.0%");
  });

  it("copies a link and a command for a script of 140 KB, and both work", async () => {
    await visit({ script: LONG_COIN, "rules.faces": 4 });
    await sees("40.0%");
    const command = await copied("Copy as curl");
    const reply = JSON.parse(execFileSync("sh", { input: command, stdio: ["pipe", "pipe", "ignore"] }));
    assert.ok(Math.abs(reply.outcomes.heads.probability - 0.4) < 1e-9);
    await open(await copied("Copy link"));
    await sees("40.0%");
  });
});
