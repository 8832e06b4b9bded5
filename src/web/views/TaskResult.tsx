import type { JSX } from "preact";
import type { Impact, Profile, Replay, Report, Symmetry, Sweep, Task, Tournament, Tuning } from "../api/types";
import { ReportView } from "../report/ReportView";
import { useWorkbench } from "../state/workbench";
import { ImpactResult } from "./cards/ImpactResult";
import { SymmetryResult } from "./copycat/SymmetryResult";
import { CasesResult } from "./matchups/CasesResult";
import { TournamentResult } from "./matchups/TournamentResult";
import { ProfileResult } from "./profile/ProfileResult";
import { SweepResult } from "./sweep/SweepResult";
import { TuneResult } from "./tune/TuneResult";
import { ReplayPlayer } from "./watch/ReplayPlayer";

const hasOnlyCases = ({ varied, rows: [row] }: Sweep): boolean => varied.length === 0 && !row?.error && !!row?.cases;

/** Any task's reply, as its own view would draw it. */
export function TaskResult({ task, result }: { task: Task; result: unknown }): JSX.Element {
  const { game } = useWorkbench();
  switch (task) {
    case "simulate":
    case "solve":
      return <ReportView report={result as Report} sides={game.sides} />;
    case "sweep":
      return hasOnlyCases(result as Sweep) ? (
        <CasesResult sweep={result as Sweep} />
      ) : (
        <SweepResult sweep={result as Sweep} />
      );
    case "tune":
      return <TuneResult tuning={result as Tuning} />;
    case "profile":
      return <ProfileResult profile={result as Profile} />;
    case "replay":
      return (
        <ReplayPlayer replay={result as Replay}>
          <p class="muted">This job did not ask for them.</p>
        </ReplayPlayer>
      );
    case "symmetry":
      return <SymmetryResult symmetry={result as Symmetry} />;
    case "impact":
      return <ImpactResult impact={result as Impact} />;
    case "tournament":
      return <TournamentResult tournament={result as Tournament} />;
  }
}
