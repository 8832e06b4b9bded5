import type { JSX } from "preact";
import type { Report, Verdict } from "../api/types";
import { Badge, type BadgeLook } from "../components/Badge";
import { figure } from "../format";

const LOOKS: Record<Verdict["status"], BadgeLook & { text: string }> = {
  fair: { text: "Fair", tone: "good", icon: "check" },
  unfair: { text: "Unfair", tone: "bad", icon: "unequal" },
  undecided: { text: "Undecided", tone: "unsure", icon: "query" },
  not_applicable: { text: "No verdict", icon: "dash" },
};

/** Even odds under the assumed play do not make a game fair when one side can force a win. */
export const isFair = (verdict: Verdict): boolean => verdict.status === "fair" && !verdict.warning;

export const verdictText = (verdict: Verdict): string =>
  verdict.warning ? `Forced win for ${verdict.warning.forced_win}` : LOOKS[verdict.status].text;

export function VerdictBadge({ verdict }: { verdict: Verdict }): JSX.Element {
  const { tone, icon }: BadgeLook = verdict.warning ? { tone: "bad", icon: "warning" } : LOOKS[verdict.status];
  return (
    <Badge tone={tone} icon={icon}>
      {verdictText(verdict)}
    </Badge>
  );
}

type Worked = Pick<Report, "method" | "games" | "proof">;

export function methodText({ method, games = 0, proof }: Worked): string {
  if (method === "simulation") return `Simulated, ${figure(games)} ${games === 1 ? "game" : "games"}`;
  if (method === "equilibrium") return "Equilibrium";
  return proof ? `Proved by ${proof}` : "Exact";
}

export function MethodBadge({ report }: { report: Worked }): JSX.Element {
  return <Badge icon={report.method === "simulation" ? "die" : undefined}>{methodText(report)}</Badge>;
}

/** Cases that more games would settle are named, or they would read as unfair. */
export function fairCountText(fair: number, cases: Pick<Report, "verdict" | "target">[]): string {
  const open = cases.filter(
    ({ target, verdict }) => !verdict.warning && (target ?? verdict).status === "undecided",
  ).length;
  return `Fair in ${figure(fair)} of ${figure(cases.length)} ${cases.length === 1 ? "case" : "cases"}${open > 0 ? `, with ${figure(open)} too close to call` : ""}`;
}
