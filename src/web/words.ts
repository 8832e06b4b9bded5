// The API's names and the server's sentences, as a designer who never types curl would have them.
import type { Game, Problem } from "./api/types";
import { figure, label } from "./format";
import { CODED_PLAYER, PLAYERS } from "./players";

/** "best:90" becomes "best play 90% of the time". A game's own strategy keeps its name. */
export function strategyWords(strategy: string): string {
  const [name = "", level] = strategy.split(":");
  const player = PLAYERS.get(name);
  if (!player) return strategy.replaceAll("_", " ");
  return level && player.wordsAt ? player.wordsAt(Number(level) > 0 ? figure(Number(level)) : level) : player.words;
}

export const strategyLabel = (strategy: string): string => label(strategyWords(strategy));

/** "cards.smithy.cost" becomes "Smithy cost": within a table, the row says enough. "cards.*.cost" is "Cards cost". */
export function pathLabel(path: string): string {
  const parts = path.split(".");
  if (parts[0] === "strategy") return parts[1] ? `Strategy of ${parts[1]}` : "Strategy";
  return label(
    (parts.length > 2 && parts[1] !== "*" ? parts.slice(1) : parts).filter((part) => part !== "*").join(" "),
  );
}

const FIELDS = new Map([
  ["max_turns", "the cap on turns"],
  ["seen_by", "the seat"],
]);

/** A summary or a warning, with the names of strategies, rules and measures spelt out. */
export function plainWords(text: string, game: Game): string {
  const isTheGames = (name: string): boolean => Object.hasOwn(game.rules, name) || game.measures.includes(name);
  return text
    .replace(new RegExp(`\\b${CODED_PLAYER}\\b`, "g"), strategyWords)
    .replace(/\b\w+_\w+\b/g, (name) => (isTheGames(name) ? name.replaceAll("_", " ") : (FIELDS.get(name) ?? name)));
}

const TITLES = new Map([
  ["bad-request", "Something here cannot be used"],
  ["faulty-script", "The script has a mistake"],
  ["beyond-limit", "This is too large"],
  ["beyond-server-limit", "This is too much for the server"],
  ["not-applicable", "This does not apply to the game"],
  ["too-large", "This is too large to send"],
  ["not-found", "This is not on the server"],
]);

export const problemTitle = ({ code, title }: Problem): string => TITLES.get(code ?? "") ?? title;

const STEP_WORDS = new Map([
  ["from", "start"],
  ["to", "end"],
]);

/** "vary.board_length.step" becomes "the step of board length". */
function fieldWords(field: string): string {
  const [group, ...parts] = field.split(".").filter((part) => part !== "*");
  const last = parts.at(-1) ?? "";
  const spaced = (words: string[]): string => words.join(" ").replaceAll("_", " ");
  if (group === "target") return `the target ${spaced(parts)}`;
  if (parts.length > 1 && /^(from|to|step|min|max)$/.test(last))
    return `the ${STEP_WORDS.get(last) ?? last} of ${spaced(parts.slice(0, -1))}`;
  return spaced(parts);
}

/** Drops routes, flags, and advice that only a request could follow. */
const withoutApiAdvice = (text: string): string =>
  text
    .replace(/ \((?:--[\w-]+|(?:GET|POST) \/\S+?)\)/g, "")
    .split(/(?<=[.?]) (?=[A-Z])/)
    .filter((sentence, index) => index === 0 || !/\/v1\/|\bexplain\b|command line|^Use (simulate|solve)/.test(sentence))
    .join(" ");

/** A script's own mistakes are left word for word, since their names are code. */
export function problemDetail({ code, detail, field }: Problem, game?: Game): string {
  if (code === "faulty-script") return detail.replace(/\braise max_turns\b/, "raise the cap on turns");
  const named = field?.includes(".") ? detail.replaceAll(field, fieldWords(field)) : detail;
  const plain = withoutApiAdvice(game ? plainWords(named, game) : named);
  return plain.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
