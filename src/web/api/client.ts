// Every call to the server. Paths are relative, so that the page also works under a proxy's prefix.
import { stored } from "../state/storage";
import type { Problem } from "./types";

/** The server refuses headers far shorter than a browser will send, and then cannot say that the token is wrong. */
export const LONGEST_TOKEN = 4096;

export const token = stored("token");
if ((token.read()?.length ?? 0) > LONGEST_TOKEN) token.remove();

/** Sends "unauthorized" when the server wants a token, and "retry" when the user asks to try failed calls again. */
export const connection = new EventTarget();

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export const UNREACHABLE: Problem = {
  status: 0,
  title: "The server cannot be reached",
  detail: "It may have stopped, or the network may be down. Nothing that you entered is lost.",
};

/** What went wrong, given whatever a call threw. */
export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : UNREACHABLE;
}

/** The fault is not in the request, so sending it again may help. */
export const mayPass = ({ status }: Problem): boolean => status === 0 || status >= 500;

async function readProblem(response: Response): Promise<Problem> {
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) return response.json();
  // Not the server's own reply, so it comes from a proxy in front of it.
  const { status } = response;
  return { status, title: "The server gave no answer", detail: `The request ended with HTTP status ${status}.` };
}

export interface Call {
  method?: "DELETE";
  /** JSON, which makes the call a POST. */
  body?: string;
  accept?: string;
  signal?: AbortSignal;
}

/** Gives a successful response, or throws something for `problemOf`. */
export async function call(path: string, { method, body, accept, signal }: Call = {}): Promise<Response> {
  const headers = new Headers({ Accept: accept ?? "application/json" });
  const secret = token.read();
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  if (body) headers.set("Content-Type", "application/json");
  const response = await fetch(path, { method: method ?? (body ? "POST" : "GET"), headers, body, signal });
  if (response.ok) return response;
  if (response.status === 401) connection.dispatchEvent(new Event("unauthorized"));
  throw new Refusal(await readProblem(response));
}

export async function callJson<T>(path: string, options?: Call): Promise<T> {
  return (await call(path, options)).json();
}
