// Generated from the Rust types by `UPDATE_GENERATED=1 cargo test -p goap-inspect`.
// A frame is a position in an agent's `ticks` and `times`.

export type Action = { name: string, requires: string, effects: string, interruptible: boolean, reads: Array<string>, writes: Array<string>, };

export type Agent = { number: number, name: string | null, mirror: boolean,
/**
 * Whether the agent had a life before the first frame.
 */
joined_late: boolean, counts: Counts, ticks: Array<number>, times: Array<number>,
/**
 * The frame from which facts and decisions are known, if there is one.
 */
detail_from: number | null, archetypes: Series<string>, facts: Array<[string, FactSeries]>, decisions: Series<Decision>, plans: Series<Plan>, notes: Series<Note>,
/**
 * The goals of each loop, on the frame that closed it.
 */
loops: Series<Array<string>>, goals: Array<Span>, actions: Array<Span>, };

/**
 * Names, types, latches and settings, and which facts each action and goal reads and writes. Conditions and
 * effects are text to show.
 */
export type Archetype = { name: string, facts: Array<Fact>, latches: Array<Latch>, actions: Array<Action>, goals: Array<Goal>, settings: Settings, };

/**
 * One goal's part in a recorded [`Decision`].
 */
export type Candidate = {
/**
 * The goal.
 */
goal: string,
/**
 * Its score.
 */
score: number,
/**
 * Its score with momentum, if it was the active goal.
 */
boosted?: number | null,
/**
 * Its plan's cost, if one was found.
 */
cost?: number | null,
/**
 * The [name](goap_core::Defeat::name) of the rule by which it lost.
 */
lost_by?: string | null,
/**
 * The value of each of its considerations.
 */
factors: Array<number>, };

export type Counts = { flaps: number, loops: number, goal_switches: number, actions_started: number, };

/**
 * A decision as it was recorded, with names in place of ids. Its serde form is that of a recording's `decided` line.
 */
export type Decision = {
/**
 * The [name](goap_core::Ruling::name) of what the commit gate made of the winner.
 */
ruling: string,
/**
 * The best goal that has a plan.
 */
winner: string | null,
/**
 * The best loser that is not known to lack a plan.
 */
runner_up: string | null,
/**
 * The winner's score less the runner-up's, without momentum.
 */
margin: number | null,
/**
 * Whether the runner-up would have won but for momentum.
 */
momentum: boolean,
/**
 * Whether the winner's plan is what remained of the agent's own.
 */
reused: boolean,
/**
 * Whether it rests on a search that a frame budget began before the facts changed.
 */
provisional?: boolean,
/**
 * The winner's plan.
 */
plan: Array<string>,
/**
 * What that plan costs.
 */
cost: number | null,
/**
 * The actions that were resting, turned off, or in need of a resource that was full.
 */
left_out: Array<string>,
/**
 * The goals that were no candidates because they were met.
 */
met?: Array<string>,
/**
 * The goals that were no candidates because the game had turned them off.
 */
off?: Array<string>,
/**
 * The goals whose `when` held and whose `wants` did not, best first.
 */
candidates: Array<Candidate>,
/**
 * Whatever a rule held back, barred or forgave.
 */
reasons?: Array<Reason>,
/**
 * Whether the agent was in a squad.
 */
squad?: boolean, };

export type Fact = { name: string, type: string, alpha: number | null, };

export type FactSeries = { stored: Series<Value>,
/**
 * What the game wrote, from the first write that was not stored as it came.
 */
raw: Series<Value>, };

export type Goal = { name: string, when: string, wants: string, level: string, priority: number, base: number, when_reads: Array<string>, wants_reads: Array<string>, considerations: Array<string>, };

export type Latch = { source: string, output: string, enter: number, exit: number, };

/**
 * What a page that follows a file needs besides the recording.
 */
export type Live = {
/**
 * Changes when the data does.
 */
revision: string,
/**
 * Why the file cannot be read, or be read any further.
 */
problem: string | null, };

export type Note = { kind: string, text: string, };

export type Outcome = "succeeded" | "failed" | "interrupted";

export type Plan = { steps: Array<string>, cost: number | null,
/**
 * The frame on which each step succeeded.
 */
done: Array<number>, };

/**
 * A recorded [`goap_core::Reason`], with names in place of ids.
 */
export type Reason = {
/**
 * The [name](goap_core::Rule::name) of its rule.
 */
rule: string, goal?: string | null, action?: string | null, fact?: string | null, rival?: string | null, until?: number | null,
/**
 * All that as a sentence, so that a reader needs to know no rule.
 */
text: string, };

export type Report = { title: string, whole: boolean, live: Live | null, archetypes: { [key in string]: Archetype }, runs: Array<Run>,
/**
 * How many more runs a simulation had.
 */
runs_left_out: number, };

export type Run = { name: string | null, variant: string | null, population: number, totals: Counts,
/**
 * Whether only the first part of the run is here.
 */
shortened: boolean,
/**
 * Never empty. Those that flap or loop most come first.
 */
agents: [Agent, ...Agent[]], };

/**
 * Each value holds from its frame until the next.
 */
export type Series<T> = { frames: Array<number>, values: Array<T>, };

export type Settings = { momentum_bonus: number, min_commit_time: number, };

export type Span = { name: string, from: number, to: number | null, outcome?: Outcome | null, flap?: boolean, };

export type Value = boolean | number | string | null;
