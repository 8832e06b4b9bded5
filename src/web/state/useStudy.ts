import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Request, Rules, Task } from "../api/types";
import { type Reply, useReply } from "../api/useReply";
import { useWorkbench } from "./workbench";

export interface Study<T> extends Reply<T> {
  task: Task;
  request?: Request;
  /** `value` is a rough answer to the pending request, not the answer to an earlier one. */
  sketched?: boolean;
}

/** For tasks that are too heavy to start at every step of a slider. */
export const SETTLE_MS = 200;

/** A view's main question: `fields` on top of the chosen game and rules. The form is told of errors in the reply. */
export function useStudy<T extends object>(task: Task, fields: Request | undefined, delay = 0): Study<T> {
  const { request: base, gameProblem, setFeedback } = useWorkbench();
  const request = base && fields && { ...base, ...fields };
  const reply = useReply<T>(request && `v1/${task}`, request, delay);
  const problem = gameProblem ?? reply.problem;
  const resolved = reply.value && "rules" in reply.value ? (reply.value.rules as Rules) : undefined;
  const varied = Object.keys(fields?.vary ?? {});

  useEffect(() => setFeedback({ problem, resolved, varied }), [problem, resolved, varied.join()]);
  useLayoutEffect(() => () => setFeedback({}), []);

  return { ...reply, problem, task, request, pending: reply.pending || (!base && !problem) };
}
