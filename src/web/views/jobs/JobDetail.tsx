import type { JSX } from "preact";
import { call } from "../../api/client";
import { isLive, jobPath } from "../../api/jobs";
import type { Job } from "../../api/types";
import { ActionButton } from "../../components/ActionButton";
import { CsvButton } from "../../components/CsvButton";
import { Icon } from "../../components/Icon";
import { Notice, ProblemNotice } from "../../components/Notice";
import { ViewHead } from "../../components/View";
import { useWorkbench } from "../../state/workbench";
import { JobResult } from "./JobResult";
import { JobBadge, JobProgress, jobTitle, startedAt } from "./JobStatus";
import { useJob } from "./useJob";

function JobCard({ job, reload }: { job: Job; reload(): void }): JSX.Element {
  const { link, games } = useWorkbench();
  const path = jobPath(job.id);
  async function cancel(): Promise<void> {
    await call(`${path}?keep=true`, { method: "DELETE" });
    reload();
  }
  // Remove takes Cancel's place as the job ends, so a click may have been meant for that.
  async function remove(): Promise<void> {
    if (job.status === "done" && !confirm("Remove this job and its result for good?")) return;
    await call(path, { method: "DELETE" });
    location.replace(link({ job: undefined }));
  }
  return (
    <section class="card job" aria-label="Job">
      <div>
        <h2>{jobTitle(job, games)}</h2>
        <p class="muted">
          Started {startedAt(job)}. {job.note}
        </p>
      </div>
      <span role="status">
        <JobBadge job={job} />
      </span>
      <div class="actions">
        {job.status === "done" && job.task === "sweep" && <CsvButton path={path} name={job.task} />}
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
      {isLive(job) && <JobProgress job={job} />}
    </section>
  );
}

export function JobDetail({ id }: { id: string }): JSX.Element {
  const { link } = useWorkbench();
  const { value: job, problem, reload } = useJob(id);
  return (
    <>
      <ViewHead title="Job" lead="It goes on when you close this page, and its result waits for you.">
        <a class="button" href={link({ job: undefined })}>
          <Icon name="previous" />
          All jobs
        </a>
      </ViewHead>
      {problem && <ProblemNotice problem={problem} />}
      {job && <JobCard job={job} reload={reload} />}
      {job?.error && (
        <Notice title={job.error.title} tone="bad">
          <p>{job.error.detail}</p>
        </Notice>
      )}
      {job?.status === "done" && <JobResult job={job} />}
    </>
  );
}
