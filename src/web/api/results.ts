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

/** The measure that skilled play aims at, in place of the win. */
export interface Aimed {
  maximise?: string;
  minimise?: string;
}

export interface Group {
  /** Null for the games that lack the measure. */
  value: string | number | null;
  share: number;
  interval?: Interval;
  outcomes: Record<string, Chance>;
  measures?: Record<string, Measure>;
}

export interface Equilibrium {
  value: Interval;
  /** "edge", or a measure. */
  of: string;
  precision_met: boolean;
  situations: number;
  may_differ: string[];
}

export interface Situation {
  side: string;
  view: Json;
  tag: Json;
  reach: number;
  options: { option: Json; probability: number }[];
  history?: Json;
}

export interface Report extends Aimed {
  method: "exact" | "simulation" | "equilibrium";
  seed?: number;
  warnings?: Warning[];
  learning?: Learning;
  by?: string;
  groups?: Group[];
  group_width?: number;
  equilibrium?: Equilibrium;
  policy?: Situation[];
  policy_left_out?: number;
  /** Under `across`, the rest of the report is that of the worst of these. */
  cases?: AnsweredRow[];
  worst_case?: Rules;
  rules: Rules;
  strategy?: Record<string, string>;
  games?: number;
  confidence?: number;
  tolerance: number;
  verdict: Verdict;
  outcomes: Record<string, Chance>;
  measures?: Record<string, Measure>;
  target?: { status: "met" | "missed" | "undecided"; outcome?: string };
  checks?: { status: "met" | "missed" | "undecided" }[];
  winner?: string;
  proof?: "search" | "symmetry";
  best_move?: string | null;
  moves?: { move: string; winner: string }[];
}

export type AnsweredRow = Report & { changes: Rules; error?: undefined };
export type Row = AnsweredRow | { changes: Rules; error: Problem };

export interface Summarised {
  summary: string;
  warnings?: Warning[];
}

export interface Sweep extends Summarised {
  varied: string[];
  rows: Row[];
}

export type Candidate = AnsweredRow & { description: string; tables?: Record<string, string> };

export interface Tuning extends Summarised {
  target_met: boolean;
  baseline: Report;
  candidates: Candidate[];
  nearest?: Candidate;
  /** Only while it runs. */
  best?: { changes: Rules; description: string; miss: number; seems_met: boolean };
  tried: number;
  skipped?: { count: number; examples: Row[] };
}

export interface Skill {
  method: Report["method"];
  /** Where play is for points, `gain` is in this measure. */
  measure?: string;
  ladder: (Chance & { strategy: string; mean?: number | null; mean_interval?: Interval })[];
  gain: number | null;
  gain_is_lower_bound?: boolean;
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

export interface Profile extends Summarised, Aimed {
  strategy: Record<string, string>;
  learning?: Learning;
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

export interface Replay extends Summarised {
  strategy?: Record<string, string>;
  seen_by?: string;
  picture?: Game["picture"];
  start: Json;
  start_text?: string;
  moves: { turn: number; text: string; state: Json; chances?: Chances }[];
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

/** A board's mirror has `board_map`; a script's has a sentence of its own instead. */
export interface Copier extends Partial<Mirror> {
  side: string;
  summary?: string;
}

export interface Symmetry extends Summarised {
  strategies: (Copier & { guarantees: "win" | "draw" | "unproven"; games?: number; won?: number })[];
  rejected: (Copier & { reason: string })[];
  unlisted?: { strategies?: number; rejected?: number };
  notes?: string[];
}

export interface OptionImpact {
  tag?: string | null;
  name: string;
  offered: Estimate | null;
  taken: Estimate | null;
  wins_when_taken: Estimate | null;
  ban_cost: Estimate | null;
  force_cost: Estimate | null;
  verdict?: "essential" | "never_worth_taking" | "only_looks_strong" | "ordinary";
  error?: string;
}

export interface OptionImpacts extends Aimed {
  method?: Report["method"];
  strategy?: Record<string, string>;
  games?: number;
  options?: OptionImpact[];
  options_left_out?: number;
}

export interface Impact extends Summarised, OptionImpacts {
  learning?: Learning;
  /** In place of `options`, where something is varied. */
  rows?: (OptionImpacts & { changes: Rules; error?: Problem })[];
}

export interface Tournament extends Summarised, Pick<Report, "method" | "games"> {
  matrix: Record<string, Record<string, Estimate | null>>;
  scores?: Record<string, number | null>;
  ranking: string[];
  dominant: string | null;
  mix?: Record<string, number> | null;
}
