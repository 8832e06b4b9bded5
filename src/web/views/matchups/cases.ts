// The cases that must all hold. The address has "across.NAME", a list of values to try, and "pairs", for the match-ups of
// two rules that each pick a faction. Or else it has "cases", a list of changes that came whole from a job.
import type { AnsweredRow, Game, Json, Request, Rules } from "../../api/types";
import { childrenOf } from "../../report/paths";
import { type Address, type Edits, entriesIn } from "../../state/address";
import { typedRules } from "../../state/request";
import { jsonOrText, lookUp, ruleValue, valueText } from "../../state/values";
import { sheetRules } from "../tables/sheet";
import { rowNames } from "../tables/values";
import { listFrom } from "./Checks";

const MOST_COUNTS = 8;

/** The table of which a rule names a row. */
export function tablePickedFrom(game: Game, name: string): string | undefined {
  const rule = lookUp(game.rules, name);
  const holdsIt = (table: string): boolean =>
    childrenOf(game.rules[table]?.default).some(([row]) => row === rule?.default);
  return rule?.type === "text" ? sheetRules(game).find(holdsIt) : undefined;
}

/** The few values that a rule can have: those it lists, the rows of the table that it picks from, or a short range. */
export function choicesOf(address: Address, game: Game, name: string): string[] {
  if (name === "strategy") return game.choosers.length > 0 ? game.strategies : [];
  const rule = lookUp(game.rules, name);
  if (rule?.values) return rule.values.map((value) => valueText(value));
  if (rule?.type === "boolean") return ["false", "true"];
  if (rule?.type === "integer") {
    const { min = -Infinity, max = Infinity } = rule;
    return max - min < MOST_COUNTS ? Array.from({ length: max - min + 1 }, (_, step) => String(min + step)) : [];
  }
  const table = tablePickedFrom(game, name);
  return table === undefined ? [] : rowNames(address, game, table);
}

export interface Seats {
  rules: [string, string];
  names: string[];
  /** Where the names are rows. */
  table?: string;
}

/** Two rules that pick from the same names, as "north" and "south" pick from the clans. */
export function seatsOf(address: Address, game: Game): Seats | undefined {
  const texts = Object.keys(game.rules).filter((name) => game.rules[name]?.type === "text");
  const choices = texts.map((name) => choicesOf(address, game, name));
  const keys = choices.map((names) => JSON.stringify(names));
  const second = keys.findIndex((key, at) => (choices[at]?.length ?? 0) > 1 && keys.indexOf(key) < at);
  const [one, other, names] = [texts[keys.indexOf(keys[second] ?? "")], texts[second], choices[second]];
  return one && other && names ? { rules: [one, other], names, table: tablePickedFrom(game, one) } : undefined;
}

function pairsOf({ rules: [first, second], names }: Seats, bothWays: boolean): Rules[] {
  return names.flatMap((one, row) =>
    names.flatMap<Rules>((other, column) =>
      column > row || (bothWays && column < row) ? { [first]: one, [second]: other } : [],
    ),
  );
}

/** The request's own fields for the cases, if there are any. What they vary is no longer given. */
export function caseFields(address: Address, game: Game, pairs = address.get("pairs")): Request | undefined {
  const given = address.get("cases");
  if (given !== undefined) return { across: jsonOrText(given) };
  const seats = pairs === "once" || pairs === "both" ? seatsOf(address, game) : undefined;
  const lists = entriesIn(address, "across")
    .filter(([name]) => !seats?.rules.includes(name))
    .map(([name, text]): [string, Json[]] => [
      name,
      listFrom(text).map((each) => ruleValue(each, lookUp(game.rules, name))),
    ]);
  if (!seats && lists.length === 0) return undefined;
  const varied = [...lists.map(([name]) => name), ...(seats?.rules ?? [])];
  const combined = (cases: Rules[], [name, values]: [string, Json[]]): Rules[] =>
    values.flatMap((value) => cases.map((changes) => ({ [name]: value, ...changes })));
  const rules = Object.entries(typedRules(address, game) ?? {}).filter(([name]) => !varied.includes(name));
  return {
    across: seats ? lists.reduce(combined, pairsOf(seats, pairs === "both")) : Object.fromEntries(lists),
    rules: rules.length > 0 ? Object.fromEntries(rules) : undefined,
    ...(varied.includes("strategy") && { strategy: undefined }),
  };
}

/** The edits that take these cases along to another view. A job's are not in the address until then. */
export function carrying(address: Address, game: Game, cases: AnsweredRow[], pairs = address.get("pairs")): Edits {
  if (caseFields(address, game, pairs)) return { pairs: pairs ?? "none" };
  return { cases: JSON.stringify(cases.map(({ changes }) => changes)) };
}
