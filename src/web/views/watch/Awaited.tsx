import type { ComponentChildren, JSX } from "preact";
import { mayPass } from "../../api/client";
import type { Answer } from "../../api/useAnswer";
import { Working } from "../../components/Working";
import { useWorkbench } from "../../state/workbench";
import { problemDetail } from "../../words";

interface Props<T> {
  answer: Answer<T>;
  children?(value: T): ComponentChildren;
}

/** An answer that only adds to the view, so waiting for it, or going without, is said quietly. */
export function Awaited<T>({ answer, children }: Props<T>): JSX.Element {
  const { game } = useWorkbench();
  const { value, problem, pending, reload } = answer;
  if (pending) return answer.job ? <Working answer={answer} text="Working…" inline /> : <p class="muted">Working…</p>;
  if (!problem) return <>{value !== undefined && children?.(value)}</>;
  return (
    <div class="stack">
      <p class="muted">{problemDetail(problem, game)}</p>
      <div class="actions">
        {(mayPass(problem) || problem.code === "cancelled") && (
          <button type="button" onClick={reload}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}
