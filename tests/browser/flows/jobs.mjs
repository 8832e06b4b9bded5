import assert from "node:assert/strict";
import { startServer, withServer } from "../../support/server.mjs";
import { field, follow, pageTest, press, region, sees, server, visit } from "../harness.mjs";
import { COIN } from "../scripts.mjs";

const ENDLESS = { method: "simulation", games: 1e12 };
const listed = async (url) => (await (await fetch(`${url}/v1/jobs`)).json()).jobs;

export default function jobs() {
  pageTest("long work goes on as a job by itself, with its figures so far, until it is stopped", (page) =>
    withServer([], async ({ url }) => {
      await visit(page, ENDLESS, url);
      await sees(region(page, "Verdict"), /Simulated, [\d,]{7,} games/);
      await page.reload();
      await press(page, "Stop");
      await sees(page, "This work was stopped");
      await sees(region(page, "Who wins"), "59.4%");
      assert.deepEqual(
        (await listed(url)).map(({ status }) => status),
        ["cancelled"],
      );
    }),
  );

  pageTest("a job whose question has changed is dropped, unless it was kept", (page) =>
    withServer([], async ({ url }) => {
      await visit(page, ENDLESS, url);
      await page.getByRole("button", { name: "Stop" }).waitFor();
      const dropped = page.waitForResponse((reply) => reply.status() === 204);
      await field(page, "Board length").fill("13");
      await dropped;
      await follow(page, "Keep as a job");
      await sees(region(page, "What was asked"), "Board length: 13");
      await page.getByRole("button", { name: "Cancel" }).dblclick({ delay: 150 });
      await sees(region(page, "Job"), "Cancelled");
      assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
      assert.equal((await listed(url)).length, 1);
      page.once("dialog", (dialog) => dialog.accept());
      await press(page, "Remove");
      await sees(page, "No jobs yet");
    }),
  );

  pageTest("a job's result waits in the list, and opens the job's own game", async (page) => {
    await visit(page, { view: "jobs" });
    const vary = { spare: { from: 1, to: 1001 }, faces: [4, 5] };
    await server.post("/v1/jobs", { task: "sweep", script: `-- Coin\n${COIN}`, vary });
    const row = page.locator(".job-list li", { hasText: "Sweep · Coin" }).filter({ hasText: "Done" });
    await sees(row, "Spare: varied");
    await row.getByRole("link").click();
    await sees(page, "These are the first 2,000 of 2,002 rows");
    await page.getByText("The script", { exact: true }).click();
    await sees(region(page, "What was asked"), "The coin spins.");
    const download = page.waitForEvent("download");
    await page.locator("button", { hasText: "Download CSV" }).click();
    assert.equal((await download).suggestedFilename(), "sweep.csv");
    await page.locator(".heat-map .fair a").first().click();
    await sees(region(page, "Verdict"), "On an even keel");
    assert.equal(await field(page, "Faces").inputValue(), "5");
  });

  pageTest(
    "a job's page and the list come back by themselves after a break, and from an emptied page",
    async (page) => {
      const own = await startServer();
      try {
        const { id } = await own.post("/v1/jobs", { task: "solve" });
        await page.route(/v1\/jobs/, (route) => route.abort(), { times: 1 });
        await visit(page, { view: "jobs", job: id }, own.url);
        await sees(region(page, "Who wins"), "59.4%");
        await own.post("/v1/jobs", { task: "solve" });
        const { next } = await (await fetch(`${own.url}/v1/jobs?limit=1`)).json();
        await fetch(`${own.url}/v1/jobs/${id}`, { method: "DELETE" });
        await page.route(/v1\/jobs/, (route) => route.abort(), { times: 1 });
        await visit(page, { view: "jobs", after: next }, own.url);
        await sees(page.locator(".job-list"), "Done");
      } finally {
        await own.stop();
      }
    },
  );
}
