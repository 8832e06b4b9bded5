// From the address to a request, and from a request or a row's changes back to the address.
import type { Game, Json, Request, Rules } from "../api/types";
import { playerOf } from "../players";
import { type Address, type Edits, edited, entriesIn } from "./address";
import { jsonOrText, lookUp, optionalNumber, ruleValue, valueText } from "./values";

/** A fixed seed keeps the figures still while nothing changes, and gives whoever opens a link the same ones. */
export const DEFAULT_SEED = 1;
export const DEFAULT_STRATEGY = "random";

function groupOf<T>(
  address: Address,
  group: string,
  read: (text: string, name: string) => T,
): Record<string, T> | undefined {
  const entries = entriesIn(address, group).map(([name, text]) => [name, read(text, name)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const typedRules = (address: Address, game: Game): Rules | undefined =>
  groupOf(address, "rules", (text, name) => ruleValue(text, lookUp(game.rules, name)));

/** The fields that say what the game's rules are. A value under "set.PATH" is JSON. */
export function ruleFields(address: Address, game: Game): Request {
  return {
    preset: address.get("preset"),
    rules: typedRules(address, game),
    tables: groupOf(address, "tables", (text) => text),
    set: groupOf(address, "set", jsonOrText),
  };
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

/** "strategy.*" stands for every side that has none of its own, so it holds for any number of players. */
export const strategyOf = (address: Address, side: string): string =>
  address.get(`strategy.${side}`) ?? address.get("strategy.*") ?? DEFAULT_STRATEGY;

export const strategiesOf = (address: Address, game: Game): Record<string, string> =>
  Object.fromEntries(game.choosers.map((side) => [side, strategyOf(address, side)]));

export function defaultGames(address: Address): number | undefined {
  return entriesIn(address, "strategy")
    .map(([, name]) => playerOf(name)?.games)
    .find(Boolean);
}

/** What every task's request starts from. */
export function baseRequest(address: Address, game: Game, source: Request): Request {
  const strategies = entriesIn(address, "strategy").filter(([side]) => side === "*" || game.choosers.includes(side));
  return {
    ...source,
    ...ruleFields(address, game),
    strategy: strategies.length > 0 ? Object.fromEntries(strategies) : DEFAULT_STRATEGY,
    maximise: address.get("maximise"),
    minimise: address.get("minimise"),
    ban: groupOf(address, "ban", (text) => [jsonOrText(text)].flat().map(String)),
    max_turns: optionalNumber(address.get("max_turns")),
    seed: optionalNumber(address.get("seed")) ?? DEFAULT_SEED,
  };
}

/** The further fields of the tasks that give reports. */
export function reportFields(address: Address): Request {
  return {
    method: address.get("method") ?? "auto",
    games: optionalNumber(address.get("games")) ?? defaultGames(address),
    precision: optionalNumber(address.get("precision")),
    confidence: optionalNumber(address.get("confidence")),
    tolerance: optionalNumber(address.get("tolerance")),
  };
}

function strategyEdits(game: Game, strategy: Json | undefined): Edits {
  const bySide = typeof strategy === "string" ? { "*": strategy } : (strategy as Record<string, string> | undefined);
  const forAll = lookUp(bySide, "*");
  return {
    ...Object.fromEntries(game.choosers.map((side) => [`strategy.${side}`, lookUp(bySide, side)])),
    "strategy.*": forAll === DEFAULT_STRATEGY ? undefined : forAll,
  };
}

function ruleEdits(game: Game, name: string, value: Json): Edits {
  return { [`rules.${name}`]: value === null ? undefined : valueText(value, lookUp(game.rules, name)) };
}

/** The edits that make the changes of a sweep's row or a tuning's candidate. */
export function changeEdits(game: Game, changes: Rules): Edits {
  const editsFor = ([name, value]: [string, Json]): Edits => {
    if (lookUp(game.rules, name)) return ruleEdits(game, name, value);
    if (name === "strategy") return strategyEdits(game, value);
    const isPath = !name.startsWith("strategy.") && lookUp(game.rules, name.split(".")[0]);
    return isPath ? { [`set.${name}`]: JSON.stringify(value) } : { [name]: valueText(value) };
  };
  return Object.assign({}, ...Object.entries(changes).map(editsFor));
}

const PLAIN_FIELDS =
  "game script preset method games precision confidence seed tolerance max_turns maximise minimise by seen_by tag budget";

function groupEdits(group: string, values: unknown, text: (value: unknown) => string): Edits {
  return Object.fromEntries(Object.entries(values ?? {}).map(([name, value]) => [`${group}.${name}`, text(value)]));
}

/** A tune's target, bounds and ranges, as in "require.turns.mean.max". */
function nestedEdits(key: string, value: unknown): Edits {
  if (typeof value !== "object") return { [key]: value?.toString() };
  return Object.assign({}, ...Object.entries(value ?? {}).map(([name, each]) => nestedEdits(`${key}.${name}`, each)));
}

function tuningEdits({ target, require, adjust }: Request): Edits {
  const isNamed = (field: unknown): field is object => typeof field === "object" && !!field && !Array.isArray(field);
  const named = Object.entries({ target, require, adjust }).filter(([, field]) => isNamed(field));
  return Object.assign(
    { adjust: JSON.stringify(isNamed(adjust) ? Object.keys(adjust) : adjust) },
    ...named.map(([key, field]) => nestedEdits(key, field)),
  );
}

/** The address that asks about the same game, rules and play as a job's request. */
export function addressOf(request: Request, game: Game): Address {
  return edited(new Map(), {
    ...Object.fromEntries(PLAIN_FIELDS.split(" ").map((field) => [field, request[field]?.toString()])),
    ...(request.method === "auto" && { method: undefined }),
    cases: JSON.stringify(request.across),
    ...tuningEdits(request),
    strategies: JSON.stringify(request.strategies),
    ...changeEdits(game, request.rules ?? {}),
    ...groupEdits("tables", request.tables, String),
    ...groupEdits("set", request.set, JSON.stringify),
    ...groupEdits("ban", request.ban, JSON.stringify),
    ...strategyEdits(game, request.strategy),
  });
}
