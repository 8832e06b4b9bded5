import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Report, Request, Task } from "../api/types";
import { type Answer, useAnswer } from "../api/useAnswer";
import { useWorkbench } from "./workbench";

export interface Study<T> extends Answer<T> {
  /** `value` is a rough answer to the pending request, not the answer to an earlier one. */
  sketched?: boolean;
}

/** For tasks that are too heavy to start at every step of a slider. */
export const SETTLE_MS = 200;

const namesIn = (axes: unknown): string[] => (axes && !Array.isArray(axes) ? Object.keys(axes) : []);

/** A view's main question: `fields` on top of the chosen game and rules. The form is told of errors in the reply. */
export function useStudy<T extends object>(task: Task, fields: Request | undefined, delay = 0): Study<T> {
  const { request: base, gameProblem, setFeedback } = useWorkbench();
  const answer = useAnswer<T>(task, base && fields && { ...base, ...fields }, delay);
  const problem = gameProblem ?? answer.problem;
  const { rules: resolved, method, measures }: Partial<Report> = answer.value ?? {};
  const varied = [...namesIn(fields?.vary), ...namesIn(fields?.across)];

  useEffect(
    () => setFeedback({ problem, resolved, varied, method, measures: Object.keys(measures ?? {}) }),
    [problem, resolved, varied.join()],
  );
  useLayoutEffect(() => () => setFeedback({}), []);

  return { ...answer, problem, pending: answer.pending || (!base && !problem) };
}
