import type { Json, Report, Rules } from "../api/types";
import { label } from "../format";
import { lookUp, valueText } from "../state/values";
import { pathLabel, strategyWords } from "../words";
import { childrenOf, isRecord, leavesOf } from "./paths";

const MOST_LISTED = 12;

const shown = (value: Json | undefined): string => valueText(value).replaceAll("_", " ") || "none";

function changed(path: string, was: Json | undefined, is: Json | undefined): string[] {
  return valueText(was) === valueText(is) ? [] : [`${pathLabel(path)}: ${shown(was)} → ${shown(is)}`];
}

/** A table is compared cell by cell, and a row that only one version has is named as a whole. */
function ruleChanges(name: string, was: Json, is: Json): string[] {
  const isTable = (value: Json): boolean => leavesOf(value, name)[0]?.[0] !== name;
  if (!isTable(was) || !isTable(is)) return changed(name, was, is);
  const [before, after] = [new Map(childrenOf(was)), new Map(childrenOf(is))];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((step) => {
    const [old, now] = [before.get(step), after.get(step)];
    if (old === undefined && isRecord(now)) return `${label(step)}: added`;
    if (now === undefined && isRecord(old)) return `${label(step)}: removed`;
    const [olds, nows] = [old, now].map((row) => new Map(leavesOf(row ?? null, `${name}.${step}`)));
    const paths = new Set([...(olds?.keys() ?? []), ...(nows?.keys() ?? [])]);
    return [...paths].flatMap((path) => changed(path, olds?.get(path), nows?.get(path)));
  });
}

/** How the rules and the play differ, as in "Tie: fish → draw". With `changes`, only the rules that those touch. */
export function differences(before: Report, after: Report, changes?: Rules): string {
  const touched = changes && Object.keys(changes).map((path) => path.split(".")[0]);
  const rules = Object.entries(before.rules).flatMap(([name, was]) => {
    const is = lookUp(after.rules, name);
    return is === undefined || touched?.includes(name) === false ? [] : ruleChanges(name, was, is);
  });
  const play = Object.entries(changes ? {} : (before.strategy ?? {})).flatMap(([side, was]) =>
    changed(`strategy.${side}`, strategyWords(was), strategyWords(lookUp(after.strategy, side) ?? was)),
  );
  const all = [...rules, ...play];
  const more = all.length > MOST_LISTED ? [`and ${all.length - MOST_LISTED} more`] : [];
  return [...all.slice(0, MOST_LISTED), ...more].join(" · ");
}
