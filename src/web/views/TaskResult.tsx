import type { JSX } from "preact";
import type { Profile, Replay, Report, Symmetry, Sweep, Task, Tuning } from "../api/types";
import { Card } from "../components/Card";
import { ReportView } from "../report/ReportView";
import { useWorkbench } from "../state/workbench";
import { ProfileResult } from "./profile/ProfileResult";
import { SweepResult } from "./sweep/SweepResult";
import { TuneResult } from "./tune/TuneResult";
import { SymmetryResult } from "./watch/MirrorProof";
import { ReplayPlayer } from "./watch/ReplayPlayer";

/** Any task's reply, as its own view would draw it. */
export function TaskResult({ task, result }: { task: Task; result: unknown }): JSX.Element {
  const { game } = useWorkbench();
  switch (task) {
    case "simulate":
    case "solve":
      return <ReportView report={result as Report} sides={game.sides} />;
    case "sweep":
      return <SweepResult sweep={result as Sweep} />;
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
      return (
        <Card title="The mirror proof">
          <SymmetryResult symmetry={result as Symmetry} />
        </Card>
      );
    case "impact":
    case "tournament":
      return <p>{(result as { summary: string }).summary}</p>;
  }
}
