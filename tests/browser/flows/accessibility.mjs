import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP, field, pageTest, PHONE, press, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

/** Each view in a telling state, and something that shows once it is complete. */
const SCENES = [
  [{ pin: "{}", "rules.tie": "draw", method: "simulation", games: 1000 }, "text=on pinned"],
  [{ "rules.fishers": 9 }, ".field-error"],
  [{ view: "sweep", "x.from": 10, "x.to": 12 }, ".rows"],
  [{ view: "sweep", x: "fishers", "x.from": 1, "x.to": 6, y: "caught_roll" }, ".heat-map"],
  [{ view: "tune" }, ".candidate"],
  [{ view: "profile", preset: "box" }, ".bars"],
  [{ view: "watch", move: 3 }, ".chart svg"],
  [{ view: "watch", game: "five-colours", "rules.width": 2, "rules.height": 2, move: 2 }, "text=open to first"],
  [{ view: "script", script: COIN }, "text=70.0%"],
  [{ view: "tables", game: "clans", "set.clans.boar.die": 5 }, ".tuned"],
  [{ view: "cards", game: "pig", "rules.goal": 6 }, ".options"],
  [{ view: "matchups", game: "pig", "rules.goal": 6 }, ".matrix"],
  [{ game: "kuhn-poker", "strategy.*": "best", maximise: "chips", by: "outcome" }, ".rows"],
  [{ view: "games" }, ".empty"],
  [{ view: "jobs" }, ".empty, .job-list"],
  [{ view: "api" }, ".operations"],
];

async function show(page, [state, sign]) {
  await visit(page, state);
  await page.locator(sign).first().waitFor();
  await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
}

async function findings(page, options) {
  const { violations } = await page.evaluate(
    (given) => window.axe.run({ resultTypes: ["violations"], ...given }),
    options,
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
}

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

async function tabTo(page, target, key = "Tab") {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press(key);
    if (await target.evaluate((element) => element.matches(":focus-visible"))) return;
  }
  assert.fail(`Tab never reached ${target}`);
}

export default function accessibility() {
  pageTest("axe finds nothing in any view, light or dark, and each fits a phone", async (page) => {
    await visit(page);
    await page.evaluate(axe.source);
    for (const scene of SCENES) {
      const name = JSON.stringify(scene[0]);
      await show(page, scene);
      assert.deepEqual(await findings(page, {}), [], name);
      await page.emulateMedia({ colorScheme: "dark" });
      assert.deepEqual(await findings(page, { runOnly: ["color-contrast"] }), [], `${name}, dark`);
      await page.setViewportSize(PHONE);
      assert.equal(await overflow(page), 0, `${name}, on a phone`);
      await page.emulateMedia({ colorScheme: "light" });
      await page.setViewportSize(DESKTOP);
    }
  });

  pageTest("the keyboard alone changes a rule and the view, and leaves the editor", async (page) => {
    await visit(page);
    await tabTo(page, field(page, "Board length slider"));
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await sees(region(page, "Who wins"), "59.2%");
    await tabTo(page, page.getByRole("link", { name: "Your game" }), "Shift+Tab");
    await page.keyboard.press("Enter");
    await page.locator(".cm-content").waitFor();
    await page.getByRole("button", { name: "Skip to the result" }).press("Enter");
    await tabTo(page, page.getByRole("textbox", { name: "Lua script" }));
    await page.keyboard.press("Escape");
    await tabTo(page, page.getByText("What a script can say"));
  });

  pageTest("on a phone, the rules rise in a sheet under the verdict", async (page) => {
    await page.setViewportSize(PHONE);
    await visit(page);
    await press(page, /Change the rules/);
    await field(page, "Board length slider").fill("13");
    await sees(region(page, "Verdict"), "18.4 points");
    const headline = await region(page, "Verdict").getByRole("heading").boundingBox();
    const sheet = await page.getByRole("complementary").boundingBox();
    assert.ok(headline.y >= 0 && headline.y + headline.height < sheet.y);
    await page.keyboard.press("Escape");
    await field(page, "Board length slider").waitFor({ state: "hidden" });
  });

  pageTest("on a short screen the sheet opens on a whole rule, and leaves the verdict in sight", async (page) => {
    await page.setViewportSize({ width: 390, height: 560 });
    await visit(page);
    await region(page, "Verdict").waitFor();
    await press(page, /Change the rules/);
    const [rule, verdict, sheet] = await Promise.all(
      [
        page.locator(".rules .field").first(),
        region(page, "Verdict").getByRole("heading"),
        page.getByRole("complementary"),
      ].map((each) => each.boundingBox()),
    );
    assert.ok(rule.y > sheet.y && rule.y + rule.height <= 560);
    assert.ok(verdict.y >= 0 && verdict.y + verdict.height < sheet.y);
  });

  pageTest("the focus stays nearby when the button that had it goes", async (page) => {
    await visit(page, { "rules.board_length": 13 });
    await page.getByRole("button", { name: "Reset all" }).press("Enter");
    await page.waitForFunction(() => document.activeElement.ariaLabel === "Rules");
  });
}
