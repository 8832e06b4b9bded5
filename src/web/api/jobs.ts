import { call, callJson, mayPass, problemOf } from "./client";
import type { Job, Request, Task } from "./types";

const RECONNECT_MS = 1000;

export const jobPath = (id: string): string => `v1/jobs/${encodeURIComponent(id)}`;

export const isLive = ({ status }: Pick<Job, "status">): boolean => status === "queued" || status === "running";

export function submitJob(task: Task, request: Request): Promise<Job> {
  return callJson("v1/jobs", { body: JSON.stringify({ task, ...request }) });
}

/** A job that has already ended is kept. */
export const cancelJob = (id: string): Promise<Job> => callJson(`${jobPath(id)}?keep=true`, { method: "DELETE" });

export const removeJob = (id: string): Promise<unknown> => call(jobPath(id), { method: "DELETE" });

/** A live job, as it was last heard of. */
export type Progress = Job & { isOutOfReach?: boolean };

/** Reports each event until the stream ends. It reads by fetch, since an EventSource cannot send the token. */
async function readEvents(id: string, signal: AbortSignal, report: (job: Job) => void): Promise<void> {
  const { body } = await call(`${jobPath(id)}/events`, { accept: "text/event-stream", signal });
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinishedLine + chunk.value).split("\n");
    unfinishedLine = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) report(JSON.parse(line.slice("data:".length)));
  }
}

/** Reports a job while it is live, through any break in the connection, and gives it once it has ended. */
export async function watchJob(id: string, signal: AbortSignal, report: (job: Progress) => void): Promise<Job> {
  let latest: Job | undefined;
  for (;;) {
    let hasEnded = false;
    try {
      latest = await callJson<Job>(jobPath(id), { signal });
      if (!isLive(latest)) return latest;
      report(latest);
      await readEvents(id, signal, (job) => {
        hasEnded = !isLive(job);
        if (!hasEnded) report((latest = { ...job, request: latest?.request }));
      });
    } catch (error) {
      if (signal.aborted || !mayPass(problemOf(error))) throw error;
      if (latest) report({ ...latest, isOutOfReach: true });
    }
    if (!hasEnded) await new Promise((resume) => setTimeout(resume, RECONNECT_MS));
  }
}
