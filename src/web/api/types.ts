// The parts of the API's requests and replies that the page reads. api/openapi.yaml has them all.
export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Rules = Record<string, Json>;
export type Interval = [low: number, high: number];
export type Task = "simulate" | "solve" | "sweep" | "tune" | "replay" | "symmetry" | "profile";

export interface Request {
  game?: string;
  script?: string;
  preset?: string;
  rules?: Rules;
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
  strategies: string[];
  presets: Record<string, Rules>;
  rules: Record<string, Rule>;
}

export interface Chance {
  probability: number;
  interval?: Interval;
}

export interface Measure {
  mean: number | null;
  interval?: Interval;
  median: number | null;
  p90: number | null;
  share?: number;
  tail?: number;
  distribution?: { value: number; probability: number }[];
}

export interface Verdict {
  status: "fair" | "unfair" | "undecided" | "not_applicable";
  summary: string;
  favours?: string | null;
  edge?: number | null;
  interval?: Interval;
  warning?: { forced_win: string };
}

export interface Report {
  method: "exact" | "simulation";
  rules: Rules;
  strategy?: Record<string, string>;
  games?: number;
  confidence?: number;
  tolerance: number;
  verdict: Verdict;
  outcomes: Record<string, Chance>;
  measures?: Record<string, Measure>;
  target?: { status: "met" | "missed" | "undecided" };
  checks?: { status: "met" | "missed" | "undecided" }[];
  winner?: string;
  proof?: "search" | "symmetry";
  best_move?: string | null;
  moves?: { move: string; winner: string }[];
}

export interface Problem {
  /** 0 when no reply came. */
  status: number;
  title: string;
  detail: string;
  field?: string;
  line?: number;
  state?: string;
  remedies?: ("simulate" | "job")[];
}

export type AnsweredRow = Report & { changes: Rules; error?: undefined };
export type Row = AnsweredRow | { changes: Rules; error: Problem };

export interface Sweep {
  varied: string[];
  rows: Row[];
}

export interface Tuning {
  summary: string;
  target_met: boolean;
  baseline: Report;
  candidates: (AnsweredRow & { description: string })[];
  tried: number;
  skipped?: { count: number; examples: Row[] };
}

export interface Skill {
  method: Report["method"];
  ladder: (Chance & { strategy: string })[];
  gain: number | null;
  gain_interval?: Interval;
  /** The strategy that `gain` is for. */
  top?: string;
  /** Why a rung is missing. */
  error?: Problem;
}

/** Null where no game has it. */
export interface Estimate {
  mean: number | null;
  interval?: Interval | null;
}

export interface Profile {
  strategy: Record<string, string>;
  summary: string;
  decisions: number | null;
  decisions_interval?: Interval;
  skill: Record<string, Skill>;
  drama: Record<"lead_changes" | "comeback" | "decided_at", Estimate> & {
    chances: "exact" | "estimated";
    chances_assume?: "random";
    games: number;
  };
  warning?: Verdict["warning"];
}

export type Chances = Record<string, number>;

export interface Replay {
  picture?: Game["picture"];
  start: Json;
  start_text?: string;
  moves: { turn: number; text: string; state: Json; chances?: Chances }[];
  summary: string;
  start_chances?: Chances;
  chances_method?: "exact" | "estimated";
  chances_assume?: "random";
  chances_margin?: number;
  turning_point?: { turn: number; side: string; from: number; to: number } | null;
}

export type BoardMap = "half_turn" | "mirror_left_right" | "mirror_top_bottom" | "diagonal" | "antidiagonal";

export interface Mirror {
  side: string;
  board_map: BoardMap;
  colour_map?: Record<string, string>;
  first_move?: string;
}

export interface Symmetry {
  summary: string;
  strategies: (Mirror & { guarantees: "win" | "draw" })[];
  rejected: (Mirror & { reason: string })[];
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
  result?: unknown;
  error?: Problem;
}

export interface JobPage {
  jobs: Job[];
  next?: string | null;
}
