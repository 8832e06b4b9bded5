import assert from "node:assert/strict";
import { pageTest, region, sees, visit } from "../harness.mjs";
import { COIN, MARKUP } from "../scripts.mjs";

async function showsAsText(page, place) {
  await sees(place, MARKUP);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
}

export default function markup() {
  pageTest("the page comes with a policy that allows no inline script or style", async (page) => {
    const policy = (await visit(page)).headers()["content-security-policy"];
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*/);
  });

  pageTest("markup in a colour's name stays text", async (page) => {
    await visit(page, { view: "watch", "rules.colours": `net, ${MARKUP}`, "rules.fishers": 1, seed: 1, move: 999 });
    await showsAsText(page, region(page, "The latest moves"));
  });

  pageTest("markup in a side's name and in what a script says stays text", async (page) => {
    const script = COIN.replaceAll("heads", MARKUP).replace("The coin spins.", `said ${MARKUP}`);
    await visit(page, { script });
    await showsAsText(page, region(page, "Who wins"));
    await visit(page, { script, view: "sweep", x: "faces" });
    await showsAsText(page, page.locator(".chart"));
    await visit(page, { script, view: "watch", move: 1 });
    await showsAsText(page, region(page, "The latest moves"));
  });

  pageTest("markup anywhere in a link stays text", async (page) => {
    for (const key of ["game", "preset", "rules.tie"]) {
      await page.goto("about:blank");
      await visit(page, { [key]: MARKUP, view: MARKUP, pin: MARKUP });
      await showsAsText(page, page.getByRole("alert"));
    }
  });
}
