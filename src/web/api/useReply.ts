// The server's reply to whatever a component now asks. A newer request cancels the older, which stops its work.
import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { callJson, connection, problemOf } from "./client";
import type { Problem, Request } from "./types";

export interface Reply<T> {
  /** The latest good reply. It stays while a newer request is pending or has failed. */
  value?: T;
  /** The request that `value` answers. */
  answered?: Request;
  problem?: Problem;
  pending: boolean;
  reload(): void;
}

type Settled<T> = Pick<Reply<T>, "value" | "answered" | "problem"> & { key?: string };

/** Calls `load` for each new `question`. Each call but the first waits until that has stood for `delay` ms. */
export function useLatest<T>(
  question: string | undefined,
  request: Request | undefined,
  load: (signal: AbortSignal) => Promise<T>,
  delay: number,
): Reply<T> {
  const [settled, setSettled] = useState<Settled<T>>({});
  const [attempt, setAttempt] = useState(0);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const key = question && `${attempt} ${question}`;

  // A layout effect, because a plain one would hold the request back until the next frame is painted.
  useLayoutEffect(() => {
    if (key === undefined) return setSettled((last) => (last.key ? {} : last));
    const controller = new AbortController();
    const { signal } = controller;
    const send = (): Promise<unknown> =>
      load(signal).then(
        (value) => signal.aborted || setSettled({ key, value, answered: request }),
        (error: unknown) => signal.aborted || setSettled((last) => ({ ...last, key, problem: problemOf(error) })),
      );
    const timer = delay > 0 && settled.key ? setTimeout(send, delay) : void send();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);

  useEffect(() => {
    if (!settled.problem) return;
    connection.addEventListener("retry", reload);
    return () => connection.removeEventListener("retry", reload);
  }, [settled.problem]);

  if (key === undefined) return { pending: false, reload };
  const { value, answered, problem } = settled;
  return { value, answered, problem, pending: settled.key !== key, reload };
}

/** Asks nothing while `path` is undefined. */
export function useReply<T>(path: string | undefined, request?: Request, delay = 0): Reply<T> {
  const body = request && JSON.stringify(request);
  return useLatest(path && `${path} ${body}`, request, (signal) => callJson<T>(path ?? "", { body, signal }), delay);
}
