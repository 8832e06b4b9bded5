// One job, kept up to date for as long as it is live.
import { useState } from "preact/hooks";
import { type Progress, watchJob } from "../../api/jobs";
import { type Reply, useLatest } from "../../api/useReply";

export function useJob(id: string): Pick<Reply<Progress>, "value" | "problem"> {
  const [live, setLive] = useState<Progress>();
  const { value, problem } = useLatest(id, undefined, (signal) => watchJob(id, signal, setLive), 0);
  return { value: value ?? (problem ? undefined : live), problem };
}
