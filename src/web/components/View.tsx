// The frame of a view: its heading and tools, and then a study's result or the reason that there is none.
import type { ComponentChildren, JSX } from "preact";
import { curlCommand } from "../api/curl";
import { submitJob } from "../api/jobs";
import type { Problem, Request, Task } from "../api/types";
import { useLasting } from "../state/useLasting";
import type { Study } from "../state/useStudy";
import { useWorkbench } from "../state/workbench";
import { ActionButton } from "./ActionButton";
import { CopyButton } from "./CopyButton";
import { Icon } from "./Icon";
import { ProblemNotice } from "./Notice";

interface HeadProps {
  title: string;
  lead: string;
  study?: Study<unknown>;
  children?: ComponentChildren;
}

export function ViewHead({ title, lead, study, children }: HeadProps): JSX.Element {
  const { link } = useWorkbench();
  const request = study?.request;
  return (
    <div class="view-head">
      <div>
        <h1>{title}</h1>
        <p>{lead}</p>
      </div>
      <div class="actions">
        {children}
        {study && <CopyButton label="Copy link" icon="link" text={() => new URL(link({}), location.href).href} />}
        {request && <CopyButton label="Copy as curl" icon="terminal" text={() => curlCommand(study.task, request)} />}
      </div>
    </div>
  );
}

interface JobProps {
  task: Task;
  request?: Request;
  primary?: boolean;
}

export function JobButton({ task, request, primary }: JobProps): JSX.Element | null {
  const { link } = useWorkbench();
  if (!request) return null;
  const start = async (): Promise<void> => {
    const { id } = await submitJob(task, request);
    location.hash = link({ view: "jobs", job: id });
  };
  return (
    <ActionButton work={start} primary={primary}>
      <Icon name="clock" />
      Run as a job
    </ActionButton>
  );
}

function Remedies({ study, problem }: { study: Study<unknown>; problem: Problem }): JSX.Element {
  const { address, edit, link } = useWorkbench();
  const view = address.get("view");
  return (
    <>
      {problem.remedies?.includes("job") && <JobButton task={study.task} request={study.request} primary />}
      {problem.remedies?.includes("simulate") && study.request?.method === "exact" && (
        <button type="button" onClick={() => edit({ method: undefined })}>
          Simulate instead
        </button>
      )}
      {problem.line !== undefined && address.has("script") && view !== "script" && (
        <a class="button" href={link({ view: "script" })}>
          Open the script
        </a>
      )}
    </>
  );
}

/** Most replies come sooner than this, and signs of waiting would only flicker. */
const PATIENCE_MS = 500;

interface ResultProps<T> {
  study: Study<T>;
  children(value: T): ComponentChildren;
}

/** The last result stays up while the next is on its way, but never beside an error: it would answer other rules. */
export function StudyResult<T>({ study, children }: ResultProps<T>): JSX.Element {
  const { value, problem, pending, sketched } = study;
  const waiting = useLasting(pending, PATIENCE_MS);
  return (
    <div aria-busy={pending}>
      {waiting && (
        <div class="working">
          <span>{sketched ? "Refining…" : "Working…"}</span>
          <JobButton task={study.task} request={study.request} />
        </div>
      )}
      <div class={waiting && !sketched ? "stack outdated" : "stack"}>
        {" "}
        {problem ? (
          <ProblemNotice problem={problem}>
            <Remedies study={study} problem={problem} />
          </ProblemNotice>
        ) : (
          value !== undefined && children(value)
        )}
      </div>
    </div>
  );
}
