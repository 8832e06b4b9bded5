// The answer to a task, however long it takes. Recent ones are remembered, so that Back does not ask again.
import { useState } from "preact/hooks";
import type { Progress } from "./jobs";
import { ask } from "./longWork";
import type { Request, Task } from "./types";
import { type Reply, useLatest } from "./useReply";

export interface Answer<T> extends Reply<T> {
  task: Task;
  request?: Request;
  slot: string;
  /** While the present request goes on as a job, or once that was stopped. */
  job?: Progress;
  /** That job's figures so far. */
  preview?: Partial<T>;
}

const REMEMBERED = 16;

/** Quicker answers are as well asked again. */
const WORTH_REMEMBERING_MS = 150;

/** Every request has a seed, so an answer never goes stale. The oldest is first. */
const remembered = new Map<string, unknown>();

function remember(key: string, value: unknown): void {
  remembered.set(key, value);
  for (const old of [...remembered.keys()].slice(0, -REMEMBERED)) remembered.delete(old);
}

/** Asks nothing without a request. Two questions of one task at once each need a `slot` of their own. */
export function useAnswer<T>(task: Task, request: Request | undefined, delay = 0, slot: string = task): Answer<T> {
  const [followed, setFollowed] = useState<{ key?: string; job?: Progress }>({});
  const key = request && `${task} ${JSON.stringify(request)}`;
  async function load(signal: AbortSignal): Promise<T> {
    if (!request || !key || remembered.has(key)) return remembered.get(key ?? "") as T;
    const started = performance.now();
    setFollowed((last) => (last.job ? {} : last));
    const value = await ask<T>({ task, request, slot }, signal, (job) => signal.aborted || setFollowed({ key, job }));
    if (task !== "solve" || performance.now() - started > WORTH_REMEMBERING_MS) remember(key, value);
    return value;
  }
  const reply = useLatest(key, request, load, key && remembered.has(key) ? 0 : delay);
  const job = followed.key === key && (reply.pending || reply.problem) ? followed.job : undefined;
  return { ...reply, task, request, slot, job, preview: job?.preview as Partial<T> | undefined };
}
