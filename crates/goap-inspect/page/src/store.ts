// What is selected. Panels only read a view, and change it through the store.

import type { Agent, Archetype, Report, Run } from "./data";
import { floorIn, lastFrame, markedFrames, nearestFrame, timeOf, valueAt } from "./lookup";

/** From and to, in seconds. */
export type Range = readonly [number, number];

export interface View {
  report: Report;
  run: Run;
  agent: Agent;
  archetype: Archetype;
  frame: number;
  time: number;
  /** The position of the decision that is explained, or -1. */
  decision: number;
  /** The part of the time axis that the charts show. It is the same object until it changes. */
  range: Range;
  /** Whether the selection stays on the latest tick of a live recording. */
  following: boolean;
}

export interface Panel {
  element: HTMLElement;
  show(view: View): void;
}

const NARROWEST = 0.05;

const NO_ARCHETYPE: Archetype = {
  name: "",
  facts: [],
  latches: [],
  actions: [],
  goals: [],
  settings: { momentum_bonus: 0, min_commit_time: 0 },
};

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** The agent that stands for a run beside the selected one: that of the same number, or else its worst. */
export function counterpart(run: Run, agent: Agent): Agent {
  return run.agents.find((other) => other.number === agent.number) ?? run.agents[0];
}

/** The runs that share the selected one's time axis. */
export function siblings({ report, run }: Pick<View, "report" | "run">): Run[] {
  return report.runs.filter((other) => other.name === run.name);
}

function extent(report: Report, run: Run, agent: Agent): Range {
  const agents = siblings({ report, run }).map((other) => counterpart(other, agent));
  const from = agents.reduce((least, it) => Math.min(least, timeOf(it, 0)), Infinity);
  return [from, agents.reduce((most, it) => Math.max(most, timeOf(it, null)), from + NARROWEST)];
}

function fit(from: number, length: number, whole: Range): Range {
  if (length >= whole[1] - whole[0]) return whole;
  const start = clamp(from, whole[0], whole[1] - length);
  return [start, start + length];
}

export class Store {
  view: View;
  private whole: Range;
  private drawing = false;

  constructor(
    report: Report,
    run: Run,
    private readonly draw: (view: View) => void,
  ) {
    const agent = run.agents[0];
    this.whole = extent(report, run, agent);
    const following = report.live !== null;
    this.view = {
      report,
      run,
      agent,
      archetype: NO_ARCHETYPE,
      frame: 0,
      time: 0,
      decision: -1,
      range: this.whole,
      following,
    };
    this.move(following ? lastFrame(agent) : (markedFrames(agent)[0] ?? 0));
  }

  seek(frame: number, decision?: number): void {
    this.view = { ...this.view, following: false };
    this.move(frame, decision);
  }

  seekTime(time: number): void {
    this.seek(nearestFrame(this.view.agent, time));
  }

  follow(): void {
    this.view = { ...this.view, following: this.view.report.live !== null };
    this.move(lastFrame(this.view.agent));
  }

  /** Turns to another agent, at the same time and zoom. */
  select(run: Run, agent: Agent, report = this.view.report): void {
    const { range, time, following } = this.view;
    const zoomed = range !== this.whole;
    this.whole = extent(report, run, agent);
    this.view = {
      ...this.view,
      report,
      run,
      agent,
      range: zoomed ? fit(range[0], range[1] - range[0], this.whole) : this.whole,
    };
    this.move(following ? lastFrame(agent) : nearestFrame(agent, time));
  }

  /** Takes a later state of a live recording. */
  update(report: Report, fallback: Run): void {
    const run = report.runs[this.view.report.runs.indexOf(this.view.run)] ?? fallback;
    this.select(run, counterpart(run, this.view.agent), report);
  }

  /** Scales the range's length, and keeps one time where it is. */
  zoom(factor: number, around = this.view.time): void {
    const [from, to] = this.view.range;
    const length = Math.max(NARROWEST, (to - from) * factor);
    this.change({ range: fit(around - ((around - from) / (to - from)) * length, length, this.whole) });
  }

  /** Shifts the range by a fraction of its length. */
  pan(fraction: number): void {
    const [from, to] = this.view.range;
    this.change({ range: fit(from + fraction * (to - from), to - from, this.whole) });
  }

  /** Makes the charts paint again, after their size or colours have changed. */
  repaint(): void {
    const range: Range = [...this.view.range];
    if (this.view.range === this.whole) this.whole = range;
    this.change({ range });
  }

  private move(wanted: number, decision?: number): void {
    const { agent, report, range } = this.view;
    const frame = clamp(wanted, 0, lastFrame(agent));
    const [time, length] = [timeOf(agent, frame), range[1] - range[0]];
    this.change({
      frame,
      time,
      archetype: report.archetypes[valueAt(agent.archetypes, frame) ?? ""] ?? NO_ARCHETYPE,
      decision: decision ?? floorIn(agent.decisions.frames, frame),
      range: time < range[0] || time > range[1] ? fit(time - length / 2, length, this.whole) : range,
    });
  }

  /** Draws once per frame, however many changes come. */
  private change(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    if (this.drawing) return;
    this.drawing = true;
    requestAnimationFrame(() => {
      this.drawing = false;
      this.draw(this.view);
    });
  }
}
