// What Apply does with a proposal.
import type { Candidate, Game, Report, Request } from "../../api/types";
import { reopening, workingEdits } from "../../report/reopen";
import { type Address, type Edits, edited } from "../../state/address";
import { baseRequest, changeEdits, reportFields } from "../../state/request";
import { lookUp } from "../../state/values";
import { pinning } from "../explore/pin";
import { carrying } from "../matchups/cases";
import { sheetRules, tableAsCsv } from "../tables/sheet";

/** It opens the proposal's own figures: all its cases, or else its report beside that of the rules as they were. */
export function applying(address: Address, game: Game, baseline: Report, candidate: Candidate): Edits {
  // The Tables view then opens on the cells that were tuned.
  const [table] = changedSheets(game, candidate)[0] ?? [];
  const changes = { ...changeEdits(game, candidate.changes), ...(table && { table }) };
  if (candidate.cases) {
    const cases = carrying(address, game, candidate.cases);
    return { ...changes, ...workingEdits(candidate.cases), ...cases, view: "matchups", compare: "cases" };
  }
  const source: Request = address.has("script") ? { script: address.get("script") } : { game: game.name };
  const before = edited(address, reopening(baseline));
  const pin = pinning({ ...baseRequest(before, game, source), ...reportFields(before) });
  return { ...changes, ...reopening(candidate), ...pin, view: undefined };
}

/** Each table that it changes, as CSV: the user's own text where there is one. */
export function changedSheets(game: Game, { changes, tables, rules }: Candidate): [rule: string, text: () => string][] {
  return sheetRules(game)
    .filter((rule) => Object.keys(changes).some((path) => path.startsWith(`${rule}.`)))
    .map((rule) => [rule, () => lookUp(tables, rule) ?? tableAsCsv(lookUp(rules, rule) ?? null)]);
}
