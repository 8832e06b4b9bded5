// One job, kept up to date by its event stream for as long as it is live.
import { useEffect, useState } from "preact/hooks";
import { followJob, isLive, jobPath, type Progress } from "../../api/jobs";
import type { Job } from "../../api/types";
import { type Reply, useReply } from "../../api/useReply";

const RECONNECT_MS = 1000;

export function useJob(id: string): Reply<Job> {
  const reply = useReply<Job>(jobPath(id));
  const [latest, setLatest] = useState<Progress>();
  const { value: job, reload } = reply;

  useEffect(() => {
    if (!job || !isLive(job)) return;
    const controller = new AbortController();
    let timer: number | undefined;
    let ended = false;
    const report = ({ status, progress }: Progress): void => {
      ended = !isLive({ status });
      if (!ended) setLatest({ status, progress });
    };
    // However the stream ends, asking for the job again gives its result, a fresh stream, or the reason for neither.
    const askAgain = (): void => {
      if (!controller.signal.aborted) timer = setTimeout(reload, ended ? 0 : RECONNECT_MS);
    };
    followJob(id, controller.signal, report).then(askAgain, askAgain);
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [job]);

  return { ...reply, value: job && isLive(job) ? { ...job, ...latest } : job };
}
