import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { editor, write } from "../editor.mjs";
import { field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

async function openFile(page, name, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open a .lua file");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
}

export default function games() {
  pageTest("the draft of the first release becomes one of my games", async (page) => {
    await visit(page);
    await page.evaluate((script) => localStorage.setItem("evenkeel.draft", script), `-- Old coin\n${COIN}`);
    await page.goto("about:blank");
    await visit(page, { view: "script" });
    await sees(region(page, "Who wins"), "70.0%");
    assert.equal(await field(page, "Name").inputValue(), "Old coin");
    await write(page, `-- Newer\n${COIN}`);
    await page.goto("about:blank");
    await visit(page, { view: "script" });
    await sees(editor(page), "-- Newer");
  });

  pageTest("editing a script from a link makes a second game, and leaves the first alone", async (page) => {
    await visit(page, { view: "script" });
    await write(page, `-- Mine\n${COIN}`);
    await page.waitForURL(/Mine/);
    const { mine } = Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
    await visit(page, { view: "script", mine, script: `-- Theirs\n${COIN}` });
    await sees(page, "Your first edit saves this as a new game");
    await write(page, `-- Theirs, edited\n${COIN}`);
    await page.reload();
    await sees(editor(page), "-- Theirs, edited");
    await field(page, "Game").selectOption({ label: "Mine" });
    await sees(editor(page), /^-- Mine$/);
  });

  pageTest("an earlier version comes back, and so does the one that it replaced", async (page) => {
    await visit(page, { view: "script", script: COIN });
    await write(page, "-- all gone");
    await page.getByText("Earlier versions").click();
    await page.locator(".versions li", { hasText: "faces = 7" }).getByRole("button").click();
    await sees(region(page, "Who wins"), "70.0%");
    await page.locator(".versions li", { hasText: "all gone" }).getByRole("button").click();
    await sees(editor(page), "all gone");
  });

  pageTest("a removed game can be brought back", async (page) => {
    await visit(page, { view: "script", script: `-- Coin\n${COIN}` });
    await press(page, "Save it now");
    await follow(page, "My games");
    await page.getByRole("button", { name: "Remove Coin" }).dblclick();
    await press(page, "Bring back Coin");
    await press(page, "Open Coin");
    await sees(region(page, "Who wins"), "70.0%");
  });

  pageTest("a file opens as an editor saved it, and is saved again", async (page) => {
    await visit(page, { view: "script" });
    await openFile(page, "picture.lua", Buffer.from([0x89, 0x50, 0, 0]));
    await sees(page.getByRole("alert"), "picture.lua is not a Lua script");
    await openFile(page, "café.lua", Buffer.from(`\ufeff-- é\n${COIN}`, "utf16le"));
    await sees(region(page, "Who wins"), "70.0%");
    const download = page.waitForEvent("download");
    await press(page, "Save as .lua");
    assert.equal(readFileSync(await (await download).path(), "utf8"), `-- é\n${COIN}`);
    assert.equal(await field(page, "Name").inputValue(), "café");
  });

  pageTest("a game that the browser will not store says so", async (page) => {
    await visit(page, { view: "script" });
    await page.evaluate(() => (Storage.prototype.setItem = () => JSON.parse("full")));
    await write(page, COIN);
    await sees(page, "so the game is not saved");
    await sees(region(page, "Who wins"), "70.0%");
  });

  pageTest("typed rules survive a preset, another game and the editor", async (page) => {
    await visit(page);
    await field(page, "Board length").fill("13");
    await field(page, "Preset").selectOption("box");
    assert.equal(await field(page, "Board length").inputValue(), "13");
    await field(page, "Game").selectOption("craps");
    await sees(region(page, "Who wins"), "49.3%");
    await page.goBack();
    assert.equal(await field(page, "Board length").inputValue(), "13");
    await page.goForward();
    await field(page, "Game").selectOption("fish-race");
    assert.equal(await field(page, "Board length").inputValue(), "13");

    await visit(page, { game: "pig", "rules.goal": 10, "strategy.first": "best" });
    await follow(page, "Your game");
    await editor(page).press("Control+End");
    await page.keyboard.type("-- mine");
    await sees(page, "Saved in this browser");
    assert.equal(await field(page, "Goal").inputValue(), "10");
    assert.equal(await field(page, "First").inputValue(), "best");
  });
}
