import type { JSX } from "preact";
import type { Report } from "../api/types";
import { label, percent, points } from "../format";
import { lookUp } from "../state/values";
import { useWorkbench } from "../state/workbench";
import { aimOf, fineFigure } from "./aim";
import { MethodBadge, VerdictBadge } from "./badges";
import { Boat } from "./Boat";
import { chanceOf } from "./lead";
import { spoken } from "./spoken";
import { Warnings } from "./Warnings";

function headline(report: Report, sides: string[]): string {
  const { verdict, winner } = report;
  const aim = aimOf(report);
  const mean = lookUp(report.measures, aim)?.mean;
  if (aim && typeof mean === "number") return `${label(aim)}: ${fineFigure(mean)} on average`;
  if (winner !== undefined) return winner === "draw" ? "A draw under best play" : `A forced win for ${winner}`;
  if (verdict.warning) return `Best play forces a win for ${verdict.warning.forced_win}`;
  switch (verdict.status) {
    case "fair":
      return "On an even keel";
    case "unfair":
      return `Leans to ${verdict.favours} by ${points(verdict.edge ?? 0)} points`;
    case "undecided":
      return "Too close to call";
    case "not_applicable":
      return sides.length === 1
        ? `Won ${percent(chanceOf(report, sides[0] ?? ""))} of the time`
        : "Most games have no winner";
  }
}

export function VerdictCard({ report, sides }: { report: Report; sides: string[] }): JSX.Element {
  const { game } = useWorkbench();
  return (
    <>
      <section class="card hero" aria-label="Verdict">
        <div class="hero-text">
          <div class="badges">
            <VerdictBadge verdict={report.verdict} />
            <MethodBadge report={report} />
          </div>
          <h2>{headline(report, sides)}</h2>
          <p role="status">{spoken(report.verdict.summary, game)}</p>
          {report.best_move && (
            <p>
              Best move: <strong>{report.best_move}</strong>
            </p>
          )}
        </div>
        {report.verdict.status !== "not_applicable" && <Boat report={report} sides={sides} />}
      </section>
      <Warnings reply={report} />
    </>
  );
}
