// From the address to a request, and from a request or a row's changes back to the address.
import type { Game, Json, Request, Rules } from "../api/types";
import { type Address, type Edits, edited, entriesIn } from "./address";
import { lookUp, optionalNumber, ruleValue, valueText } from "./values";

/** A fixed seed keeps the figures still while nothing changes, and gives whoever opens a link the same ones. */
export const DEFAULT_SEED = 1;
export const DEFAULT_STRATEGY = "random";

/** A search plays a thousand games for each move, so the server's default count would take hours. */
const GAMES_UNDER_SEARCH = 100;

export function typedRules(address: Address, game: Game): Rules | undefined {
  const rules = entriesIn(address, "rules").map(([name, text]) => [name, ruleValue(text, lookUp(game.rules, name))]);
  return rules.length > 0 ? Object.fromEntries(rules) : undefined;
}

/** A rule's value before anything is typed. There is none where it derives from the other rules. */
export function startingValue(address: Address, game: Game, name: string): Json | undefined {
  const rule = lookUp(game.rules, name);
  return lookUp(lookUp(game.presets, address.get("preset")), name) ?? (rule?.derived ? undefined : rule?.default);
}

/** The number around which a slider or a sweep lays its range. */
export function usualNumber(address: Address, game: Game, name: string): number {
  const rule = lookUp(game.rules, name);
  const [first] = [startingValue(address, game, name) ?? rule?.default].flat();
  return typeof first === "number" ? first : (rule?.min ?? 0);
}

export function defaultGames(address: Address): number | undefined {
  return entriesIn(address, "strategy").some(([, name]) => name.startsWith("mcts")) ? GAMES_UNDER_SEARCH : undefined;
}

/** What every task's request starts from. */
export function baseRequest(address: Address, game: Game, source: Request): Request {
  const strategies = entriesIn(address, "strategy").filter(([side]) => game.choosers.includes(side));
  return {
    ...source,
    preset: address.get("preset"),
    rules: typedRules(address, game),
    strategy: strategies.length > 0 ? Object.fromEntries(strategies) : DEFAULT_STRATEGY,
    seed: optionalNumber(address.get("seed")) ?? DEFAULT_SEED,
  };
}

/** The further fields of the tasks that give reports. */
export function reportFields(address: Address): Request {
  return {
    method: address.get("method") ?? "auto",
    games: optionalNumber(address.get("games")) ?? defaultGames(address),
    tolerance: optionalNumber(address.get("tolerance")),
  };
}

function strategyEdits(game: Game, strategy: Json | undefined): Edits {
  const bySide = typeof strategy === "string" ? { "*": strategy } : (strategy as Record<string, string> | undefined);
  const nameFor = (side: string): string | undefined => lookUp(bySide, side) ?? lookUp(bySide, "*");
  return Object.fromEntries(game.choosers.map((side) => [`strategy.${side}`, nameFor(side)]));
}

function ruleEdits(game: Game, name: string, value: Json): Edits {
  return { [`rules.${name}`]: value === null ? undefined : valueText(value, lookUp(game.rules, name)) };
}

/** The edits that make the changes of a sweep's row or a tuning's candidate. */
export function changeEdits(game: Game, changes: Rules): Edits {
  const editsFor = ([name, value]: [string, Json]): Edits => {
    if (lookUp(game.rules, name)) return ruleEdits(game, name, value);
    return name === "strategy" ? strategyEdits(game, value) : { [name]: valueText(value) };
  };
  return Object.assign({}, ...Object.entries(changes).map(editsFor));
}

/** The address that asks about the same game, rules and play as a job's request. */
export function addressOf(request: Request, game: Game): Address {
  const fields = ["game", "script", "preset", "method", "games", "seed", "tolerance"];
  return edited(new Map(), {
    ...Object.fromEntries(fields.map((field) => [field, request[field]?.toString()])),
    ...changeEdits(game, request.rules ?? {}),
    ...strategyEdits(game, request.strategy),
  });
}
