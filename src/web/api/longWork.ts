// Asks a question directly, and goes on with it as a job if it is slow to answer or too large to ask that way.
import { readJson, type Stored, stored } from "../state/storage";
import { callJson, problemOf, Refusal } from "./client";
import { cancelJob, type Progress, removeJob, submitJob, watchJob } from "./jobs";
import type { Problem, Request, Task } from "./types";

const DIRECT_MS = 2500;

/** A job that has run for longer is left to finish when its question is dropped, and waits under Jobs. */
const DISPOSABLE_MS = 30_000;

export const STOPPED: Problem = { status: 409, code: "cancelled", title: "Stopped", detail: "This work was stopped." };

export interface Question {
  task: Task;
  request: Request;
  /** A question takes the place of the last one in the same slot. */
  slot: string;
}

interface Running {
  id: string;
  body: string;
  started: number;
}

/** Kept for the tab, so that coming back to a view, or reloading it, finds the job again. */
const runningIn = (slot: string): Stored => stored(`job.${slot}`, "sessionStorage");

async function discard(id: string): Promise<void> {
  const job = await cancelJob(id);
  if (job.status === "cancelled") await removeJob(id);
}

function vacate(slot: string): void {
  const running = readJson<Running>(runningIn(slot));
  runningIn(slot).remove();
  if (running && Date.now() - running.started < DISPOSABLE_MS) discard(running.id).catch(() => undefined);
}

/** Leaves the slot's job to run, whatever is asked next. */
export function detach(slot: string): void {
  const running = readJson<Running>(runningIn(slot));
  if (running) runningIn(slot).write(JSON.stringify({ ...running, started: 0 }));
}

type Listener = (job: Progress) => void;

async function resultOf<T>(slot: string, id: string, signal: AbortSignal, report: Listener): Promise<T> {
  const job = await watchJob(id, signal, report);
  if (job.status === "done") return job.result as T;
  runningIn(slot).remove();
  throw new Refusal(job.error ?? STOPPED);
}

/** Settles when a job would do better, and never otherwise. */
function wantsJob(direct: Promise<unknown>): Promise<"job"> {
  return new Promise((resolve) => {
    setTimeout(() => resolve("job"), DIRECT_MS);
    direct.catch((error: unknown) => problemOf(error).remedies?.includes("job") && resolve("job"));
  });
}

async function askAfresh<T>({ task, request, slot }: Question, signal: AbortSignal, report: Listener): Promise<T> {
  const body = JSON.stringify(request);
  const controller = new AbortController();
  signal.addEventListener("abort", () => controller.abort());
  const direct = callJson<T>(`v1/${task}`, { body, signal: controller.signal });
  // The first of the two settles first where both wait on the same refusal.
  if ((await Promise.race([wantsJob(direct), direct.then(() => "reply")])) === "reply") return direct;
  // A server without a job store can still answer directly, or say why it will not.
  const job = await submitJob(task, request).catch(() => undefined);
  if (!job) return direct;
  if (signal.aborted) return discard(job.id).then(() => direct);
  controller.abort();
  runningIn(slot).write(JSON.stringify({ id: job.id, body, started: Date.now() }));
  report(job);
  return resultOf(slot, job.id, signal, report);
}

export async function ask<T>(question: Question, signal: AbortSignal, report: Listener): Promise<T> {
  const running = readJson<Running>(runningIn(question.slot));
  try {
    if (running?.body === JSON.stringify(question.request))
      return await resultOf<T>(question.slot, running.id, signal, report);
  } catch (error) {
    if (problemOf(error).status !== 404) throw error;
  }
  vacate(question.slot);
  return askAfresh(question, signal, report);
}
