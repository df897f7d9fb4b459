// The data that page.rs and timeline.rs embed. A frame is a position in an agent's `ticks` and `times`.

export interface Report {
  title: string;
  whole: boolean;
  live: { revision: string; problem: string | null } | null;
  archetypes: Record<string, Archetype>;
  runs: Run[];
  /** How many more runs a simulation had. */
  runs_left_out: number;
}

export interface Run {
  name: string | null;
  variant: string | null;
  population: number;
  totals: Counts;
  /** Whether only the first part of the run is here. */
  shortened: boolean;
  /** Never empty. Those that flap most come first. */
  agents: [Agent, ...Agent[]];
}

export interface Counts {
  flaps: number;
  goal_switches: number;
  actions_started: number;
}

export interface Agent {
  number: number;
  name: string | null;
  mirror: boolean;
  joined_late: boolean;
  counts: Counts;
  ticks: number[];
  times: number[];
  detail_from: number | null;
  archetypes: Series<string>;
  facts: [string, FactSeries][];
  decisions: Series<Decision>;
  plans: Series<Plan>;
  notes: Series<Note>;
  goals: Span[];
  actions: Span[];
}

/** Each value holds from its frame until the next. */
export interface Series<T> {
  frames: number[];
  values: T[];
}

export type Value = boolean | number | string | null;

export interface FactSeries {
  stored: Series<Value>;
  raw: Series<Value>;
}

export interface Decision {
  ruling: string;
  winner: string | null;
  runner_up: string | null;
  margin: number | null;
  momentum: boolean;
  reused: boolean;
  plan: string[];
  cost: number | null;
  left_out: string[];
  met?: string[];
  off?: string[];
  candidates: Candidate[];
}

export interface Candidate {
  goal: string;
  score: number;
  boosted?: number;
  cost?: number;
  lost_by?: string;
  factors: number[];
}

export interface Plan {
  steps: string[];
  cost: number | null;
  /** The frame on which each step succeeded. */
  done: number[];
}

export interface Note {
  kind: "note" | "warning" | "input";
  text: string;
}

export interface Span {
  name: string;
  from: number;
  to: number | null;
  outcome?: "succeeded" | "failed" | "interrupted";
  flap?: true;
}

export interface Archetype {
  name: string;
  facts: Fact[];
  latches: Latch[];
  actions: Action[];
  goals: Goal[];
  settings: { momentum_bonus: number; min_commit_time: number };
}

export interface Fact {
  name: string;
  type: string;
  alpha: number | null;
}

export interface Latch {
  source: string;
  output: string;
  enter: number;
  exit: number;
}

export interface Action {
  name: string;
  requires: string;
  effects: string;
  interruptible: boolean;
  reads: string[];
  writes: string[];
}

export interface Goal {
  name: string;
  when: string;
  wants: string;
  level: string;
  priority: number;
  base: number;
  when_reads: string[];
  wants_reads: string[];
  considerations: string[];
}
