// A job's result is drawn by the same components as a direct reply. They are given a workbench of the job's own game
// and rules, so that their links open those and not the ones in the form.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Job, Report } from "../../api/types";
import { LearningCurve } from "../../report/LearningCurve";
import { type Edits, edited, fragmentOf } from "../../state/address";
import { go } from "../../state/navigation";
import { addressOf } from "../../state/request";
import { useGame, useSides } from "../../state/useGame";
import { useWorkbench, type Workbench, WorkbenchContext } from "../../state/workbench";
import { TaskResult } from "../TaskResult";
import { JobRequest, VIEW_OF, withSheets } from "./JobRequest";

function SoFar({ job }: { job: Job }): JSX.Element | null {
  const { verdict, learning } = (job.preview ?? {}) as Partial<Report>;
  if (verdict) return <TaskResult task={job.task} result={job.preview} />;
  return learning ? <LearningCurve learning={learning} isTraining /> : null;
}

export function JobResult({ job }: { job: Job }): JSX.Element {
  const outer = useWorkbench();
  const described = useGame(outer.games, job.game, job.request?.script);
  const request = withSheets(job.request ?? {}, described.source && described.game);
  const game = useSides(described, request);
  const [ownEdits, setOwnEdits] = useState<Edits>({});
  const address = edited(addressOf(request, game), ownEdits);
  const workbench: Workbench = {
    ...outer,
    game,
    address,
    request,
    mine: undefined,
    edit: (edits) => setOwnEdits((last) => ({ ...last, ...edits })),
    link: (edits) => fragmentOf(edited(address, edits)),
    go: (edits) => go(edited(address, edits)),
  };
  return (
    <WorkbenchContext.Provider value={workbench}>
      <JobRequest request={request} href={workbench.link({ view: VIEW_OF[job.task] })} />
      {job.status === "done" ? <TaskResult task={job.task} result={job.result} /> : <SoFar job={job} />}
    </WorkbenchContext.Provider>
  );
}
