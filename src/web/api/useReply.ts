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

type Answer<T> = Pick<Reply<T>, "value" | "answered" | "problem"> & { key?: string };

/** Asks nothing while `path` is undefined. Each request but the first waits until it has stood for `delay` ms. */
export function useReply<T>(path: string | undefined, request?: Request, delay = 0): Reply<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const [attempt, setAttempt] = useState(0);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const body = request && JSON.stringify(request);
  const key = path && `${attempt} ${path} ${body}`;

  // A layout effect, because a plain one would hold the request back until the next frame is painted.
  useLayoutEffect(() => {
    if (path === undefined) return setAnswer((last) => (last.key ? {} : last));
    const controller = new AbortController();
    const { signal } = controller;
    const send = (): Promise<unknown> =>
      callJson<T>(path, { body, signal }).then(
        (value) => signal.aborted || setAnswer({ key, value, answered: request }),
        (error: unknown) => signal.aborted || setAnswer((last) => ({ ...last, key, problem: problemOf(error) })),
      );
    const timer = delay > 0 && answer.key ? setTimeout(send, delay) : void send();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);

  useEffect(() => {
    if (!answer.problem) return;
    connection.addEventListener("retry", reload);
    return () => connection.removeEventListener("retry", reload);
  }, [answer.problem]);

  if (path === undefined) return { pending: false, reload };
  return {
    value: answer.value,
    answered: answer.answered,
    problem: answer.problem,
    pending: answer.key !== key,
    reload,
  };
}
