// Requests, games, problems and jobs, as far as the page reads them. api/openapi.yaml has them whole.
export type * from "./results";

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Rules = Record<string, Json>;
export type Interval = [low: number, high: number];
export type Task =
  "simulate" | "solve" | "sweep" | "tune" | "replay" | "symmetry" | "profile" | "impact" | "tournament";

export interface Request {
  game?: string;
  script?: string;
  preset?: string;
  rules?: Rules;
  tables?: Record<string, string>;
  set?: Rules;
  strategy?: string | Record<string, string>;
  [field: string]: unknown;
}

export interface Rule {
  type: "integer" | "real" | "boolean" | "text" | "list" | "table";
  default?: Json;
  derived?: string;
  min?: number;
  max?: number;
  values?: Json[];
  items?: "integer" | "text";
  meaning?: string;
  /** A tune tries changing it unless it is told what to move. */
  tune?: boolean;
  /** It is a table of records, which a spreadsheet can fill. */
  csv?: boolean;
  /** What the game says of the values inside a table, by their paths. */
  parts?: Record<string, Rule>;
}

export interface Game {
  name: string;
  title: string;
  description?: string;
  picture?: "river" | "board";
  source?: string;
  sides: string[];
  outcomes: string[];
  choosers: string[];
  measures: string[];
  /** It has secrets. */
  hidden?: boolean;
  /** Its script says what each side can see. */
  views?: boolean;
  strategies: string[];
  presets: Record<string, Rules>;
  rules: Record<string, Rule>;
}

export interface Problem {
  /** 0 when no reply came. */
  status: number;
  code?: string;
  title: string;
  detail: string;
  field?: string;
  line?: number;
  state?: string;
  remedies?: ("simulate" | "job")[];
}

export interface Job {
  id: string;
  task: Task;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  created: string;
  game?: string;
  note?: string;
  request?: Request;
  /** While it runs: the figures so far, shaped like the result. */
  preview?: unknown;
  result?: unknown;
  error?: Problem;
}

export interface JobPage {
  jobs: Job[];
  next?: string | null;
}
