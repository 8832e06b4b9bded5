import assert from "node:assert/strict";
import { field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

const runAsJob = (page) => page.locator(".notice").getByRole("button", { name: "Run as a job" }).click();

export default function jobs() {
  pageTest("work that is too long is offered as a job, which shows progress and can be cancelled", async (page) => {
    await visit(page, { method: "simulation", games: 1e12 });
    await runAsJob(page);
    await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
    await press(page, "Cancel");
    await sees(region(page, "Job"), "Cancelled");
    await press(page, "Remove");
    await sees(page, "No jobs yet");
  });

  pageTest("a job's result waits in the list, and opens the job's own game", async (page) => {
    const tooManyRows = { x: "spare", "x.from": 1, "x.to": 1001, y: "faces", "y.from": 4, "y.to": 5 };
    await visit(page, { view: "sweep", script: COIN, ...tooManyRows });
    await runAsJob(page);
    await region(page, "Job").waitFor();
    await page.goto("about:blank");
    await visit(page);
    await follow(page, "Jobs");
    await page.locator(".job-list li", { hasText: "Done" }).getByRole("link").click();
    await sees(page, "These are the first 2,000 of 2,002 rows");
    const download = page.waitForEvent("download");
    await page.locator("button", { hasText: "Download CSV" }).click();
    assert.equal((await download).suggestedFilename(), "sweep.csv");
    await page.locator(".heat-map .fair a").first().click();
    await sees(region(page, "Verdict"), "On an even keel");
    assert.equal(await field(page, "Faces").inputValue(), "5");
  });
}
