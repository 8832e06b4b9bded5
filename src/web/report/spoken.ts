import type { Game, Json } from "../api/types";
import { lookUp, valueText } from "../state/values";
import { plainWords, strategyLabel, strategyWords } from "../words";

/** "cards.dragon.cost = 5" becomes "dragon cost 5". */
function settingWords(path: string, game: Game): string | undefined {
  const steps = path.split(".");
  return (
    lookUp(game.rules, steps[0]) && `${(steps.length > 2 ? steps.slice(1) : steps).join(" ").replaceAll("_", " ")} `
  );
}

/** A server's sentence in the page's words: with no paths, no tags before options, and strategies as the form has them. */
export function spoken(text: string, game: Game): string {
  const named = text
    .replace(/\b(mcts|(?:mcts|best|worst|learned):\d+) play\b/g, "$1")
    .replace(/\b(\w+(?:\.\w+)*) = (?=-?\d)/g, (whole, path: string) => settingWords(path, game) ?? whole)
    .replace(/\bThe strategy (random|best|worst|learned)\b(?!:)/g, (_, name: string) => strategyLabel(name));
  return plainWords(named, game)
    .replace(/"(\w+):([^"]+)"/g, '"$1 $2"')
    .replace(/\b\w+_\w+\b/g, (name) => (game.strategies.includes(name) ? strategyWords(name) : name));
}

/** The value that a row or a case gives to a rule or a strategy. */
export const changeText = (name: string, value: Json | undefined): string =>
  name.startsWith("strategy") && typeof value === "string"
    ? strategyLabel(value)
    : valueText(value).replaceAll("_", " ");
