import { call, callJson } from "./client";
import type { Job, Request, Task } from "./types";

export const jobPath = (id: string): string => `v1/jobs/${encodeURIComponent(id)}`;

export const isLive = ({ status }: Pick<Job, "status">): boolean => status === "queued" || status === "running";

export function submitJob(task: Task, request: Request): Promise<Job> {
  return callJson("v1/jobs", { body: JSON.stringify({ task, ...request }) });
}

export type Progress = Pick<Job, "status" | "progress">;

/** Reports each event until the stream ends. It reads by fetch, since an EventSource cannot send the token. */
export async function followJob(id: string, signal: AbortSignal, report: (progress: Progress) => void): Promise<void> {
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
