import { useEffect, useLayoutEffect } from "preact/hooks";
import type { AnsweredRow, Report, Request, Sweep, Task, Tuning } from "../api/types";
import { type Answer, useAnswer } from "../api/useAnswer";
import { useWorkbench } from "./workbench";

export interface Study<T> extends Answer<T> {
  /** `value` is a rough answer to the pending request, not the answer to an earlier one. */
  sketched?: boolean;
}

/** For tasks that are too heavy to start at every step of a slider. */
export const SETTLE_MS = 200;

/** Of a list of cases, the names that every one of them sets. */
function namesIn(axes: unknown): string[] {
  const [first, ...others]: unknown[] = [axes].flat();
  return Object.keys(first ?? {}).filter((name) => others.every((other) => Object.hasOwn(other ?? {}, name)));
}

/** Of a reply with many reports, a simulation if any was one. */
function methodOf({
  method,
  rows = [],
  baseline,
  candidates = [],
}: Partial<Report & Sweep & Tuning>): Report["method"] | undefined {
  const reports = [baseline ?? [], rows.filter((row): row is AnsweredRow => !row.error), candidates].flat();
  const methods = reports.flatMap((report) => report.cases ?? report).map((report) => report.method);
  return methods.includes("simulation") ? "simulation" : (method ?? methods[0]);
}

/** A view's main question: `fields` on top of the chosen game and rules. The form is told of errors in the reply. */
export function useStudy<T extends object>(task: Task, fields: Request | undefined, delay = 0): Study<T> {
  const { request: base, gameProblem, setFeedback } = useWorkbench();
  const answer = useAnswer<T>(task, base && fields && { ...base, ...fields }, delay);
  const problem = gameProblem ?? answer.problem;
  const { rules: resolved, measures }: Partial<Report> = answer.value ?? {};
  const method = methodOf(answer.value ?? {});
  const varied = [...namesIn(fields?.vary), ...namesIn(fields?.across), ...(task === "tournament" ? ["strategy"] : [])];

  useEffect(
    () => setFeedback({ problem, resolved, varied, method, measures: Object.keys(measures ?? {}) }),
    [problem, resolved, method, varied.join()],
  );
  useLayoutEffect(() => () => setFeedback({}), []);

  return { ...answer, problem, pending: answer.pending || (!base && !problem) };
}
