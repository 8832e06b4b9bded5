import assert from "node:assert/strict";
import { field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";
import { downloaded } from "./tables.mjs";

/** With 4 gold, the dragon wins for certain, the sword half the time, and the stick never. */
export const SHOP = `rules = { cards = {
  { name = "stick", cost = 1, power = 0 }, { name = "sword", cost = 3, power = 2 }, { name = "dragon", cost = 4, power = 4 },
} }
sides = { "hero" }
outcomes = { "troll" }
function setup() return {} end
function turn()
  local affordable = {}
  for _, card in ipairs(rules.cards) do
    if card.cost <= 4 then affordable[#affordable + 1] = card end
  end
  local card = choose("hero", affordable, "buy")
  choose("hero", { "bow", "wave" }, "greet")
  return roll(4) <= card.power and "hero" or "troll"
end`;

export default function cards() {
  pageTest("cards are weighed by the strongest player, and a price is found and applied", async (page) => {
    await visit(page, { view: "cards", script: SHOP });
    const list = region(page, "What each is worth").getByRole("listitem");
    assert.match(await list.first().innerText(), /^Dragon.*Going without it costs 50\.0 points/s);
    await sees(list.filter({ hasText: "Stick" }), "Always taking it costs 100.0 points");
    assert.match(await downloaded(page), /\nbuy,dragon,0\.5,/);
    await press(page, /Find its price.*dragon/);
    await sees(region(page, "The price of dragon"), "As now");
    assert.equal(await field(page, "From").getAttribute("placeholder"), "4");
    await sees(page, "stops being a must at dragon cost 5");
    await follow(page, "Apply Dragon cost 5");
    await sees(list.first(), "Sword");
    await sees(page.getByRole("complementary"), "Dragon cost is set to 5");
  });

  pageTest("a card with a dot in its name keeps its headline and its range of prices", async (page) => {
    const script = `${SHOP.replace("dragon", "St. George")}\nrule_info = { ["cards.*.cost"] = { min = 1, max = 5 } }`;
    await visit(page, { view: "cards", script });
    await sees(region(page, "Summary").getByRole("heading"), 'St. George"');
    await press(page, /Find its price.*George/);
    await sees(region(page, "The price of St. George"), "at St. George cost 5");
  });

  pageTest("cards are weighed by the players that were chosen, and one kind of choice at a time", async (page) => {
    await visit(page, { view: "cards", script: SHOP, "strategy.*": "random" });
    await sees(region(page, "What each is worth"), "Going without it costs 25.0 points");
    await page.getByLabel("Weigh").selectOption("greet");
    await page.getByRole("heading", { name: "Dragon", exact: true }).waitFor({ state: "detached" });
    await sees(region(page, "What each is worth"), "Wave");
  });
}
