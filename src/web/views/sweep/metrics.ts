// The figures that a sweep can draw.
import type { Game, Interval, Report } from "../../api/types";
import { figure, label, percent, points, roundPercent, signedPoints } from "../../format";
import { outcomeColour, seriesColour } from "../../palette";
import { chanceOf, leadOf } from "../../report/lead";
import { lookUp } from "../../state/values";

export interface Metric {
  /** Its column's name in the API. */
  name: string;
  title: string;
  value(report: Report): number | undefined;
  interval(report: Report): Interval | undefined;
  format(value: number): string;
  formatTick(value: number): string;
  colour: string;
  /** The values that count as fair. */
  band?: Interval;
  /** For a signed lead: who is ahead above zero, and who below. */
  poles?: string[];
}

function edgeMetric(sides: string[], tolerance: number): Metric {
  const signed = sides.length === 2;
  const value = (report: Report): number | undefined => leadOf(report, sides);
  return {
    name: "edge",
    title: signed ? `Lead of ${sides[0]}, in points` : "Edge, in points",
    value,
    interval(report) {
      const { interval, edge } = report.verdict;
      const lead = value(report);
      if (!interval || lead === undefined || !signed) return interval;
      // The edge's interval stops at zero, but a lead's goes on past it.
      const margin = interval[1] - (edge ?? 0);
      return [lead - margin, lead + margin];
    },
    format: signed ? signedPoints : points,
    formatTick: (tick) => (signed && tick > 0 ? "+" : "") + figure(100 * tick),
    colour: signed ? seriesColour(0) : seriesColour(1),
    band: [signed ? -tolerance : 0, tolerance],
    poles: signed ? sides : undefined,
  };
}

const outcomeMetric = (outcome: string, outcomes: string[]): Metric => ({
  name: `${outcome}.probability`,
  title: `Chance of ${outcome}`,
  value: (report) => chanceOf(report, outcome),
  interval: (report) => lookUp(report.outcomes, outcome)?.interval,
  format: percent,
  formatTick: roundPercent,
  colour: outcomeColour(outcome, outcomes),
});

const measureMetric = (measure: string): Metric => ({
  name: `${measure}.mean`,
  title: `${label(measure)}, on average`,
  value: (report) => lookUp(report.measures, measure)?.mean ?? undefined,
  interval: (report) => lookUp(report.measures, measure)?.interval,
  format: figure,
  formatTick: figure,
  colour: "var(--histogram)",
});

function hasOutcomesOf(report: Report, { outcomes }: Game): boolean {
  const own = Object.keys(report.outcomes).filter((name) => name !== "unfinished");
  return own.length === outcomes.length && own.every((name) => outcomes.includes(name));
}

export function metricsOf(reports: Report[], game: Game): Metric[] {
  const { sides } = game;
  const outcomes = [...new Set(reports.flatMap((report) => Object.keys(report.outcomes)))];
  const happens = (outcome: string): boolean => reports.some((report) => chanceOf(report, outcome) > 0);
  const measures = [...new Set(reports.flatMap((report) => Object.keys(report.measures ?? {})))];
  const judged = reports.filter((report) => leadOf(report, sides) !== undefined);
  // A sweep may vary the number of players, and then no one pair of sides holds for every row.
  const sameSides = judged.every((report) => hasOutcomesOf(report, game));
  const tolerance = Math.min(...judged.map((report) => report.tolerance));
  return [
    ...(judged.length > 0 ? [edgeMetric(sameSides ? sides : [], tolerance)] : []),
    ...outcomes.filter(happens).map((outcome) => outcomeMetric(outcome, outcomes)),
    ...measures.map(measureMetric),
  ];
}
