// What held on a frame. Every look-up is a binary search, so scrubbing does not slow down as a recording grows.

import type { Agent, FactSeries, Series, Span } from "./data";

/** The last position whose key is at most `key`, or -1. */
export function floor(length: number, keyAt: (position: number) => number | undefined, key: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((keyAt(middle) ?? Infinity) <= key) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function floorIn(sorted: number[], key: number): number {
  return floor(sorted.length, (position) => sorted[position], key);
}

export function valueAt<T>(series: Series<T> | undefined, frame: number): T | undefined {
  return series?.values[floorIn(series.frames, frame)];
}

export function spanBefore(spans: Span[], frame: number): number {
  return floor(spans.length, (position) => spans[position]?.from, frame);
}

/** The span that is open once the frame is over. */
export function spanAt(spans: Span[], frame: number): Span | undefined {
  const span = spans[spanBefore(spans, frame)];
  return span && (span.to === null || span.to > frame) ? span : undefined;
}

export function lastFrame(agent: Agent): number {
  return agent.times.length - 1;
}

export function timeOf(agent: Agent, frame: number | null | undefined): number {
  return agent.times[frame ?? lastFrame(agent)] ?? 0;
}

export function nearestFrame(agent: Agent, time: number): number {
  const before = Math.max(0, floorIn(agent.times, time));
  const after = Math.min(before + 1, lastFrame(agent));
  return timeOf(agent, after) - time < time - timeOf(agent, before) ? after : before;
}

/** Whether facts and decisions are known on a frame. */
export function isDetailed(agent: Agent, frame: number): boolean {
  return agent.detail_from !== null && frame >= agent.detail_from;
}

/** Remembers what a function made of each object, for as long as the object lives. */
export function cached<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}

export const factsOf = cached((agent: Agent): Map<string, FactSeries> => new Map(agent.facts));

/** The frames that have a flap or close a loop, in order. */
export const markedFrames = cached((agent: Agent): number[] =>
  [...agent.actions.filter((span) => span.flap).map((span) => span.from), ...agent.loops.frames].sort((a, b) => a - b),
);

export const positions = cached(
  (items: { name: string }[]): Map<string, number> => new Map(items.map((item, position) => [item.name, position])),
);

export function named<T extends { name: string }>(items: T[], name: string | undefined): T | undefined {
  return name === undefined ? undefined : items[positions(items).get(name) ?? -1];
}
