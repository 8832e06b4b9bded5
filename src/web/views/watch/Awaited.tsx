import type { ComponentChildren, JSX } from "preact";
import { mayPass } from "../../api/client";
import type { Request, Task } from "../../api/types";
import type { Reply } from "../../api/useReply";
import { JobButton } from "../../components/View";

interface Props<T> {
  reply: Reply<T>;
  task: Task;
  request: Request;
  children?(value: T): ComponentChildren;
}

/** An answer that only adds to the replay, so waiting for it, or going without, is said quietly. */
export function Awaited<T>({
  reply: { value, problem, pending, reload },
  task,
  request,
  children,
}: Props<T>): JSX.Element {
  if (pending) return <p class="muted">Working…</p>;
  if (!problem) return <>{value !== undefined && children?.(value)}</>;
  return (
    <div class="stack">
      <p class="muted">{problem.detail}</p>
      <div class="actions">
        {problem.remedies?.includes("job") && <JobButton task={task} request={request} />}
        {mayPass(problem) && (
          <button type="button" onClick={reload}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}
