import type { JSX } from "preact";
import { cancelJob, isLive, jobPath, type Progress, removeJob } from "../../api/jobs";
import { ActionButton } from "../../components/ActionButton";
import { CsvButton } from "../../components/CsvButton";
import { Icon } from "../../components/Icon";
import { Notice, ProblemNotice } from "../../components/Notice";
import { ProgressBar } from "../../components/ProgressBar";
import { ViewHead } from "../../components/View";
import { useWorkbench } from "../../state/workbench";
import { problemDetail, problemTitle } from "../../words";
import { JobResult } from "./JobResult";
import { JobBadge, jobTitle, startedAt } from "./JobStatus";
import { useJob } from "./useJob";

const OFFERS_CSV = ["sweep", "tune", "impact", "tournament"];

function JobCard({ job }: { job: Progress }): JSX.Element {
  const { edit, games } = useWorkbench();
  const cancel = async (): Promise<void> => void (await cancelJob(job.id));
  async function remove(): Promise<void> {
    if (!confirm(`Remove this job${job.status === "done" ? " and its result" : ""} for good?`)) return;
    await removeJob(job.id);
    edit({ job: undefined });
  }
  const note = job.isOutOfReach ? "The server cannot be reached. Reconnecting…" : job.note;
  return (
    <section class="card job" aria-label="Job">
      <div>
        <h2>{jobTitle(job, games)}</h2>
        <p class="muted">
          Started {startedAt(job)}. {note && problemDetail({ status: 0, title: "", detail: note })}
        </p>
      </div>
      <span role="status">
        <JobBadge job={job} />
      </span>
      <div class="actions">
        {job.status === "done" && OFFERS_CSV.includes(job.task) && <CsvButton path={jobPath(job.id)} name={job.task} />}
        {isLive(job) ? (
          <ActionButton key="cancel" work={cancel}>
            Cancel
          </ActionButton>
        ) : (
          <ActionButton key="remove" work={remove}>
            Remove
          </ActionButton>
        )}
      </div>
      {isLive(job) && <ProgressBar share={job.progress} />}
    </section>
  );
}

export function JobDetail({ id }: { id: string }): JSX.Element {
  const { link } = useWorkbench();
  const { value: job, problem } = useJob(id);
  return (
    <>
      <ViewHead title="Job" lead="It goes on when you close this page, and its result waits for you.">
        <a class="button" href={link({ job: undefined })}>
          <Icon name="previous" />
          All jobs
        </a>
      </ViewHead>
      {problem && <ProblemNotice problem={problem} />}
      {!job && !problem && <p class="muted">Asking the server…</p>}
      {job && <JobCard job={job} />}
      {job?.error && (
        <Notice title={problemTitle(job.error)} tone="bad">
          <p>{problemDetail(job.error)}</p>
        </Notice>
      )}
      {job && <JobResult job={job} />}
    </>
  );
}
