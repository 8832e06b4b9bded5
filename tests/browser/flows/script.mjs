import assert from "node:assert/strict";
import { editor, write } from "../editor.mjs";
import { field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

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

  pageTest("a script's rules become the form, and the script outlives the page", async (page) => {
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

  pageTest("undo reaches back past a visit to another view", async (page) => {
    await visit(page, { view: "script", script: COIN });
    await write(page, COIN.replace("faces = 7", "faces = 2"));
    await follow(page, "Is it fair?");
    await sees(region(page, "Who wins"), "20.0%");
    await follow(page, "Your game");
    await editor(page).waitFor();
    await press(page, "Undo");
    await sees(region(page, "Who wins"), "70.0%");
  });

  pageTest("a rule set in the form says that it overrides the script", async (page) => {
    await visit(page, { view: "script", script: COIN, "rules.faces": 4 });
    await write(page, COIN.replace("faces = 7", "faces = 9"));
    await sees(page, "Faces is 4, not 9.");
    await press(page, "Use the script’s values");
    await sees(region(page, "Who wins"), "90.0%");
  });

  pageTest("the editor completes our calls and explains them, with links that the manual has", async (page) => {
    await visit(page, { view: "script", script: COIN });
    await editor(page).press("Control+End");
    await page.keyboard.type("-- dea");
    assert.equal(await page.getByRole("option", { name: "deal" }).count(), 0);
    await page.keyboard.type("\nfunction later() dea");
    await sees(page.locator(".cm-explanation"), "Draws that many");
    const href = await page.getByRole("link", { name: "In the manual" }).evaluate((link) => link.href);
    assert.ok((await (await fetch(href)).text()).includes(`id="${new URL(href).hash.slice(1)}"`));
    await page.getByRole("option", { name: "deal" }).click();
    await sees(editor(page), "deal(bag, 5)");
  });
}
