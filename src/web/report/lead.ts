import type { Report } from "../api/types";
import { lookUp } from "../state/values";

export const chanceOf = (report: Report, outcome: string): number => lookUp(report.outcomes, outcome)?.probability ?? 0;

/** The edge, signed where there are two sides: positive when the first is ahead. Undefined where none is judged. */
export function leadOf(report: Report, sides: string[]): number | undefined {
  const { edge, status } = report.verdict;
  if (status === "not_applicable" || typeof edge !== "number") return undefined;
  const [first = "", second = ""] = sides;
  return sides.length === 2 && chanceOf(report, first) < chanceOf(report, second) ? -edge : edge;
}
