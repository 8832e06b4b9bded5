import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { field, follow, pageTest, press, region, sees, server, visit } from "../harness.mjs";
import { COIN, MARKUP } from "../scripts.mjs";

const CLANS =
  "Clans (second draft);;;;;;\r\nName;Tents;Die;Wall;Scouts;Ladders;Motto\r\n" +
  'boar;14;6;0;0;no;Straight through\r\n"heron";"10";4;0;3;yes;"Wait; then\nstrike"\r\n';

const grid = (page) => page.getByRole("table", { name: "Clans" });
const cell = (page, row, column) => grid(page).locator(`[data-row="${row - 1}"] [data-column="${column}"]`);

export async function downloaded(page, button = "Download CSV") {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).first().click();
  return readFileSync(await (await download).path(), "utf8");
}

async function type(page, text, key = "Enter") {
  await page.keyboard.insertText(text);
  await page.keyboard.press(key);
}

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+v");
}

export default function tables() {
  pageTest("a dropped file comes back with only the edited cells changed", async (page) => {
    await visit(page, { view: "tables", game: "clans" });
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "clans.csv"));
      return transfer;
    }, `\uFEFF${CLANS}`);
    await grid(page).dispatchEvent("drop", { dataTransfer });
    await sees(grid(page), "Straight through");
    await cell(page, 3, 1).click();
    await type(page, "12");
    await type(page, "11", "Tab");
    await field(page, "Die, row 4").and(page.locator(":focus")).waitFor();
    await cell(page, 3, 6).click();
    await type(page, `=${MARKUP}`);
    const expected = `\uFEFF${CLANS}`
      .replace(";14;", ";12;")
      .replace('"10"', '"11"')
      .replace("Straight through", `'=${MARKUP}`);
    assert.equal(await downloaded(page), expected);
    assert.equal(await page.locator('img[src="x"]').count(), 0);
    const { verdict } = await server.post("/v1/solve", { game: "clans", tables: { clans: expected } });
    await sees(region(page, "Verdict"), verdict.summary);
    assert.equal(
      await field(page, "Game")
        .locator(":checked")
        .evaluate((option) => option.parentElement.label),
      "My games",
    );
  });

  pageTest("an edit can be undone after a look at another view", async (page) => {
    await visit(page, { view: "tables", game: "clans" });
    await cell(page, 2, 1).click();
    await type(page, "lots");
    await follow(page, "Is it fair?");
    await follow(page, "Open the table");
    await press(page, "Undo");
    await sees(cell(page, 2, 1), "6");
  });

  pageTest("new factions are offered to the rules that named the old ones", async (page) => {
    const sheet = CLANS.replace("boar", "otter").replace("heron", "wren");
    await visit(page, { view: "tables", game: "clans", "tables.clans": sheet });
    await press(page, "Use otter and wren");
    await region(page, "Verdict").waitFor();
  });

  pageTest("cells are pasted, rows added and removed, and all of it undone", async (page) => {
    await visit(page, { view: "tables", game: "clans" });
    await grid(page).waitFor();
    const original = await downloaded(page);
    assert.match(original, /^name,die,ladders,scouts,tents,wall\nboar,6,false,0,14,0\n/);
    await cell(page, 5, 0).click();
    await paste(page, "lynx\t7\nwolf, grey\t5\ttrue\t1\t9\t0\n");
    await sees(grid(page), "wolf, grey");
    await press(page, "Add a row");
    await type(page, "otter", "ArrowUp");
    await page.keyboard.press("ArrowUp");
    await press(page, "Remove row 4");
    assert.deepEqual((await downloaded(page)).split("\n").slice(3), [
      "lynx,7,false,1,8,0",
      "otter,7,false,1,8,0",
      '"wolf, grey",5,true,1,9,0',
      "",
    ]);
    for (let step = 0; step < 4; step++) await press(page, "Undo");
    assert.equal(await downloaded(page), original);
  });

  pageTest("a script's own table is written as a sheet that the server reads back alike", async (page) => {
    const table = `units = {
      orc = { cost = { gold = 2 }, odds = 1.125, tags = { "big, green" }, text = "+1 \\"card\\"" },
      elf = { cost = { gold = -1 }, odds = 0.5, tags = { "a", "b" }, text = "", flies = true },
    }`;
    const script = COIN.replace("spare = 1", table);
    await visit(page, { view: "tables", script });
    await sees(page.getByRole("table", { name: "Units" }), '+1 "card"');
    const units = await downloaded(page);
    assert.match(units, /"'\+1 ""card"""/);
    const [own, read] = await Promise.all(
      [{}, { tables: { units } }].map((more) => server.post("/v1/solve", { script, ...more })),
    );
    assert.deepEqual(read.rules, own.rules);
  });

  pageTest("an undo never writes into another game's table", async (page) => {
    await visit(page, { view: "tables", game: "clans" });
    await cell(page, 2, 1).click();
    await type(page, "5");
    await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
    await visit(page, { view: "tables", game: "clans", "tables.clans": CLANS });
    await sees(grid(page), "Straight through");
    await page.getByRole("button", { name: "Undo", disabled: true }).waitFor();
  });

  pageTest("a long table draws only the rows in view, and the keyboard reaches the rest", async (page) => {
    const extras = Array.from({ length: 400 }, (_, index) => `clan ${index};10;4;0;0;no;\r\n`).join("");
    await visit(page, { view: "tables", game: "clans", "tables.clans": CLANS + extras });
    await cell(page, 3, 1).click();
    for (let presses = 0; presses < 10; presses++) await page.keyboard.press("PageDown");
    await type(page, "17");
    await page.locator(".grid-box").evaluate((box) => box.scrollTo(0, box.scrollHeight));
    await sees(grid(page), "clan 399");
    assert.ok((await grid(page).getByRole("row").count()) < 100);
    assert.equal(await downloaded(page), CLANS + extras.replace("clan 98;10", "clan 98;17"));
  });

  pageTest("a faulty cell is marked, with the reason", async (page) => {
    await visit(page, { view: "tables", game: "clans", "tables.clans": CLANS.replace(";14;", ";a dozen;") });
    await sees(region(page, "Clans"), "is not a whole number");
    assert.equal(await grid(page).locator(".faulty span").innerText(), "a dozen");
  });

  pageTest("tuned cells show their old values, follow their row, and are kept in the file's words", async (page) => {
    const tuned = { "set.clans.heron.tents": 12, "set.clans.1.ladders": true };
    await visit(page, { view: "tables", game: "clans", "tables.clans": CLANS, ...tuned });
    assert.match(await cell(page, 4, 1).innerText(), /12\s+was 10/);
    await press(page, "Drop");
    await grid(page).locator(".tuned").first().waitFor({ state: "detached" });
    await press(page, "Undo");
    await cell(page, 4, 0).click();
    await type(page, "crane");
    await sees(page.getByRole("complementary"), "Crane tents is set to 12");
    await press(page, "Keep in the table");
    await grid(page).locator(".tuned").first().waitFor({ state: "detached" });
    assert.equal(await downloaded(page), CLANS.replace('"heron";"10"', '"crane";"12"').replace(";no;", ";yes;"));
  });
}
