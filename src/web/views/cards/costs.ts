// What an option is worth, in figures and in words.
import type { Estimate, Impact, Interval, OptionImpact, OptionImpacts } from "../../api/types";
import { percent, points, signedPoints } from "../../format";
import { aimOf, fineFigure } from "../../report/aim";
import { valueText } from "../../state/values";
import { csvOf } from "../tables/csv";
import { estimateCells, estimateHeadings } from "../tables/SaveCsv";

/** Costs are in points of the chance to win, or in the measure that is played for. */
export interface Unit {
  name: string;
  /** A bar's scale reaches at least this far, so that a trifle does not fill it. */
  leastScale: number;
  size(cost: number): string;
  signed(cost: number): string;
}

export function unitOf(impacts: OptionImpacts): Unit {
  const aim = aimOf(impacts);
  if (aim)
    return {
      name: aim.replaceAll("_", " "),
      leastScale: 0,
      size: (cost) => fineFigure(Math.abs(cost)),
      signed: fineFigure,
    };
  return { name: "points", leastScale: 0.1, size: points, signed: (cost) => signedPoints(cost).replace("+", "") };
}

export const intervalOf = ({ mean, interval }: Estimate): Interval => interval ?? [mean ?? 0, mean ?? 0];

/** 1 for a clear loss, −1 for a clear gain, and 0 where the interval leaves it open or it rounds to nothing. */
export function signOf(cost: Estimate, unit: Unit): number {
  const [low, high] = intervalOf(cost);
  return (low > 0 || high < 0) && unit.size(cost.mean ?? 0) !== unit.size(0) ? Math.sign(low) : 0;
}

function effect(cost: Estimate | null, unit: Unit): string {
  if (typeof cost?.mean !== "number") return "could not be measured";
  const [low, high] = intervalOf(cost);
  const sign = signOf(cost, unit);
  if (sign === 0) return unit.size(high - low) === unit.size(0) ? "costs nothing" : "makes no clear difference";
  return `${sign > 0 ? "costs" : "gains"} ${unit.size(cost.mean)} ${unit.name}`;
}

export function optionWords({ ban_cost, force_cost, taken }: OptionImpact, unit: Unit): string {
  const use = typeof taken?.mean === "number" ? ` It is taken at ${percent(taken.mean)} of its offers.` : "";
  return `Going without it ${effect(ban_cost, unit)}. Always taking it ${effect(force_cost, unit)}.${use}`;
}

const COLUMNS = [
  ["ban_cost", "Cost of going without"],
  ["force_cost", "Cost of always taking"],
  ["offered", "Offers a game"],
  ["taken", "Share taken"],
  ["wins_when_taken", "Wins when taken"],
] as const;

export function impactCsv(impact: Impact): string {
  const rows = impact.rows ?? [{ ...impact, changes: {} }];
  const varied = [...new Set(rows.flatMap(({ changes }) => Object.keys(changes)))];
  const lines = rows.flatMap(({ changes, options = [] }) =>
    options.map((option) => [
      ...varied.map((path) => valueText(new Map(Object.entries(changes)).get(path))),
      option.tag ?? "",
      option.name,
      ...COLUMNS.flatMap(([field]) => estimateCells(option[field])),
    ]),
  );
  return csvOf([[...varied, "Choice", "Option", ...COLUMNS.flatMap(([, name]) => estimateHeadings(name))], ...lines]);
}
