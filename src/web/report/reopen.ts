// Opening a proposal or a case in another view must give the very figures that were shown for it.
import type { Report } from "../api/types";
import type { Edits } from "../state/address";

const USUAL_CONFIDENCE = 0.95;

/** The way in which these reports were worked out. One that is solved uses neither the games nor the seed. */
export function workingEdits(reports: Report[]): Edits {
  const simulated = reports.filter(({ method }) => method === "simulation");
  const [first] = simulated;
  if (!first) return { method: "exact" };
  return {
    method: simulated.length === reports.length ? "simulation" : undefined,
    games: String(Math.max(...simulated.map(({ games = 0 }) => games))),
    seed: String(first.seed),
    precision: undefined,
  };
}

/** For one report on its own. Among several cases, its intervals were wider than usual. */
export function reopening(report: Report): Edits {
  const { method, confidence = USUAL_CONFIDENCE } = report;
  const isUsual = method !== "simulation" || confidence === USUAL_CONFIDENCE;
  return { ...workingEdits([report]), ...(!isUsual && { confidence: String(confidence) }) };
}
