import assert from "node:assert/strict";
import { field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

const editor = (page) => page.getByRole("textbox", { name: "Lua script" });

async function write(page, script) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(script);
}

export default function script() {
  pageTest("the editor loads on demand, and starts from a bundled game", async (page) => {
    const editorLoaded = () =>
      page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("/editor")));
    await visit(page);
    await sees(region(page, "Who wins"), "59.4%");
    assert.equal(await editorLoaded(), false);
    await follow(page, "Your game");
    await page.getByLabel("Start from").selectOption({ label: "Craps" });
    await sees(region(page, "Who wins"), "49.3%");
    await sees(editor(page), "point");
    assert.equal(await editorLoaded(), true);
  });

  pageTest("a script's rules become the form, and the draft outlives the page", async (page) => {
    await visit(page, { view: "script" });
    await write(page, COIN);
    await sees(region(page, "Who wins"), "70.0%");
    await field(page, "Faces slider").fill("4");
    await sees(region(page, "Who wins"), "40.0%");
    await write(page, COIN.replace("spins", "rolls away"));
    await page.reload();
    await sees(editor(page), "rolls away");
    await page.goto("about:blank");
    await visit(page, { view: "script" });
    await sees(editor(page), "rolls away");
  });

  pageTest("errors of syntax and of play are marked at their lines", async (page) => {
    await visit(page, { view: "script" });
    await write(page, COIN.replace("function turn", "function function"));
    await sees(page.locator(".cm-line:has(.cm-lintRange-error)"), "function function");
    await write(page, COIN.replace("roll(10)", "roll(0)"));
    await press(page, "Go to line 7");
    await sees(page.locator(".cm-activeLine:has(.cm-lintRange-error)"), "roll(0)");
    await write(page, COIN);
    await page.locator(".cm-lintRange-error").first().waitFor({ state: "detached" });
  });

  pageTest("a script from a link never overwrites the draft, even when edited", async (page) => {
    await visit(page, { view: "script" });
    await write(page, `-- mine\n${COIN}`);
    await page.waitForURL(/mine/);
    await visit(page, { view: "script", script: `-- theirs\n${COIN}` });
    await sees(page, "This script is not your draft");
    await write(page, `-- theirs, edited\n${COIN}`);
    await page.waitForURL(/edited/);
    await page.reload();
    await sees(editor(page), "-- theirs, edited");
    await follow(page, "Back to my draft");
    await sees(editor(page), "-- mine");
    await page.goBack();
    await press(page, "Replace my draft with this");
    await sees(page, "Your draft, saved in this browser");
  });
}
