// A job's result is drawn by the same components as a direct reply. They are given a workbench of the job's own game
// and rules, so that their links open those and not the ones in the form.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Job, Profile, Replay, Report, Symmetry, Sweep, Tuning } from "../../api/types";
import { Card } from "../../components/Card";
import { ReportView } from "../../report/ReportView";
import { type Edits, edited, fragmentOf } from "../../state/address";
import { addressOf } from "../../state/request";
import { useGame, useSides } from "../../state/useGame";
import { useWorkbench, WorkbenchContext } from "../../state/workbench";
import { ProfileResult } from "../profile/ProfileResult";
import { SweepResult } from "../sweep/SweepResult";
import { TuneResult } from "../tune/TuneResult";
import { SymmetryResult } from "../watch/MirrorProof";
import { ReplayPlayer } from "../watch/ReplayPlayer";

function TaskResult({ job: { task, result }, sides }: { job: Job; sides: string[] }): JSX.Element {
  switch (task) {
    case "simulate":
    case "solve":
      return <ReportView report={result as Report} sides={sides} />;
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
  }
}

export function JobResult({ job }: { job: Job }): JSX.Element {
  const outer = useWorkbench();
  const request = job.request ?? {};
  const game = useSides(useGame(outer.games, job.game, request.script), request.preset, request.rules);
  const [ownEdits, setOwnEdits] = useState<Edits>({});
  const address = edited(addressOf(request, game), ownEdits);
  const edit = (edits: Edits): void => setOwnEdits((last) => ({ ...last, ...edits }));
  const link = (edits: Edits): string => fragmentOf(edited(address, edits));
  return (
    <WorkbenchContext.Provider value={{ ...outer, game, address, edit, link }}>
      <TaskResult job={job} sides={game.sides} />
    </WorkbenchContext.Provider>
  );
}
