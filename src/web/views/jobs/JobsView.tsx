import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { callJson } from "../../api/client";
import { isLive } from "../../api/jobs";
import type { Job, JobPage, Request } from "../../api/types";
import { useLatest, useReply } from "../../api/useReply";
import { ProblemNotice } from "../../components/Notice";
import { ProgressBar } from "../../components/ProgressBar";
import { ViewHead } from "../../components/View";
import { useWorkbench } from "../../state/workbench";
import { JobDetail } from "./JobDetail";
import { requestWords, withSheets } from "./JobRequest";
import { JobBadge, jobTitle, startedAt } from "./JobStatus";

const PAGE_SIZE = "20";

/** The list is polled, since a stream for each job would use up the browser's six connections. */
const POLL_MS = 1000;
const IDLE_POLL_MS = 3000;

/** Requests can be large and never change, so they are fetched only when the page has other jobs on it. */
function useRequests(path: string, jobs: Job[] | undefined): Map<string, Request | undefined> {
  const load = (signal: AbortSignal): Promise<JobPage> => callJson(`${path}&requests=true`, { signal });
  const { value } = useLatest(jobs?.map(({ id }) => id).join() || undefined, undefined, load, 0);
  return new Map(value?.jobs.map(({ id, request }) => [id, request]));
}

function JobRow({ job }: { job: Job }): JSX.Element {
  const { link, games } = useWorkbench();
  return (
    <li>
      <div>
        <a href={link({ job: job.id })}>{jobTitle(job, games)}</a>
        {job.request && <p class="hint">{requestWords(withSheets(job.request))}</p>}
      </div>
      <span class="muted">{startedAt(job)}</span>
      {isLive(job) ? <ProgressBar share={job.progress} /> : <span />}
      <JobBadge job={job} />
    </li>
  );
}

function JobList(): JSX.Element {
  const { address, edit, link } = useWorkbench();
  const after = address.get("after");
  const path = `v1/jobs?${new URLSearchParams({ limit: PAGE_SIZE, ...(after && { after }) })}`;
  const { value: page, problem, pending, reload } = useReply<JobPage>(path);
  const requests = useRequests(path, page?.jobs);
  const isEmpty = page?.jobs.length === 0;

  useEffect(() => {
    if (pending) return;
    if (after && isEmpty && !problem) return edit({ after: undefined });
    const timer = setTimeout(reload, problem || page?.jobs.some(isLive) ? POLL_MS : IDLE_POLL_MS);
    return () => clearTimeout(timer);
  }, [page, problem, pending]);

  return (
    <>
      <ViewHead title="Jobs" lead="Long work runs on the server, and survives a closed laptop or a restart.">
        {after && (
          <a class="button" href={link({ after: undefined })}>
            Newest
          </a>
        )}
        {page?.next && (
          <a class="button" href={link({ after: page.next })}>
            Older
          </a>
        )}
      </ViewHead>
      {problem && <ProblemNotice problem={problem} />}
      {isEmpty && !after && <p class="empty">No jobs yet. A question that takes long becomes one by itself.</p>}
      {page && !isEmpty && (
        <ul class="card job-list">
          {page.jobs.map((job) => (
            <JobRow key={job.id} job={{ ...job, request: requests.get(job.id) }} />
          ))}
        </ul>
      )}
    </>
  );
}

export function JobsView(): JSX.Element {
  const id = useWorkbench().address.get("job");
  return id ? <JobDetail key={id} id={id} /> : <JobList />;
}
