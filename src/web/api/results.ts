// The parts of the tasks' replies that the page reads. api/openapi.yaml has them all.
import type { Game, Interval, Json, Problem, Rules } from "./types";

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

export interface Warning {
  code: string;
  detail: string;
}

export interface Learning {
  games: number;
  curve: { games: number; against_random: number }[];
}

export interface Report {
  method: "exact" | "simulation" | "equilibrium";
  seed?: number;
  warnings?: Warning[];
  learning?: Learning;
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
