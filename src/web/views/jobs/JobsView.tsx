import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isLive } from "../../api/jobs";
import type { JobPage } from "../../api/types";
import { useReply } from "../../api/useReply";
import { ProblemNotice } from "../../components/Notice";
import { ViewHead } from "../../components/View";
import { useWorkbench } from "../../state/workbench";
import { JobDetail } from "./JobDetail";
import { JobBadge, JobProgress, jobTitle, startedAt } from "./JobStatus";

const PAGE_SIZE = "20";

/** The list is polled, since a stream for each job would use up the browser's six connections. */
const POLL_MS = 1000;

function JobList(): JSX.Element {
  const { address, link, games } = useWorkbench();
  const after = address.get("after");
  const {
    value: page,
    problem,
    reload,
  } = useReply<JobPage>(`v1/jobs?${new URLSearchParams({ limit: PAGE_SIZE, ...(after && { after }) })}`);

  useEffect(() => {
    const timer = page?.jobs.some(isLive) ? setTimeout(reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [page]);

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
      {page?.jobs.length === 0 && (
        <p class="empty">No jobs yet. When a question takes long, its view offers to run it as a job.</p>
      )}
      {page && page.jobs.length > 0 && (
        <ul class="card job-list">
          {page.jobs.map((job) => (
            <li key={job.id}>
              <a href={link({ job: job.id })}>{jobTitle(job, games)}</a>
              <span class="muted">{startedAt(job)}</span>
              {isLive(job) ? <JobProgress job={job} /> : <span />}
              <JobBadge job={job} />
            </li>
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
