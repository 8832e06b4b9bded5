import type { Game, Json } from "../api/types";
import { ANY_PLAYER, CODED_PLAYER } from "../players";
import { valueText } from "../state/values";
import { plainWords, strategyLabel, strategyWords } from "../words";

/** "cards.Fire Mage.cost = 5" becomes "Fire Mage cost 5". */
function withSettingsInWords(text: string, game: Game): string {
  const rules = Object.keys(game.rules).filter((name) => /^\w+$/.test(name));
  if (rules.length === 0) return text;
  const setting = new RegExp(`\\b(${rules.join("|")})(?:\\.(?:([^\\s="][^="]*?)\\.)?([^=.]+?))? = (?=-?\\d)`, "g");
  return text.replace(setting, (_, rule: string, row: string = rule, field = "") =>
    `${row} ${field && `${field} `}`.replaceAll("_", " "),
  );
}

/** A server's sentence in the page's words: with no paths, no tags before options, and strategies as the form has them. */
export function spoken(text: string, game: Game): string {
  const named = withSettingsInWords(text, game)
    .replace(new RegExp(`\\b(${CODED_PLAYER}) play\\b`, "g"), "$1")
    .replace(new RegExp(`\\bThe strategy (?!${CODED_PLAYER})(${ANY_PLAYER})\\b`, "g"), (_, name: string) =>
      strategyLabel(name),
    );
  return plainWords(named, game)
    .replace(/"(\w+):([^"]+)"/g, '"$1 $2"')
    .replace(/\b\w+_\w+\b/g, (name) => (game.strategies.includes(name) ? strategyWords(name) : name));
}

/** The value that a row or a case gives to a rule or a strategy. */
export const changeText = (name: string, value: Json | undefined): string =>
  name.startsWith("strategy") && typeof value === "string"
    ? strategyLabel(value)
    : valueText(value).replaceAll("_", " ");
