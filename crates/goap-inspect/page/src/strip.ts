// A chart on the shared time axis. The cursor is an element over the canvas, so scrubbing paints nothing.

import type { Agent } from "./data";
import { changes, el, type Child } from "./dom";
import { floorIn, timeOf } from "./lookup";
import { colour, FONT } from "./paint";
import { clamp, type Range, type Store, type View } from "./store";
import { number } from "./words";

export interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  range: Range;
  x: (time: number) => number;
}

export interface Strip {
  element: HTMLElement;
  show(view: View): void;
}

export function strip(store: Store, label: Child[], height: number, paint: (surface: Surface) => void): Strip {
  const [canvas, cursor] = [el("canvas"), el("div", "cursor")];
  const plot = el("div", "plot", canvas, cursor);
  const stale = changes();
  plot.style.height = `${height}px`;
  listen(plot, store);
  return {
    element: el("div", "strip", el("div", "label", ...label), plot),
    show({ range, time }) {
      const fraction = (it: number): number => (it - range[0]) / (range[1] - range[0]);
      cursor.style.left = `${100 * clamp(fraction(time), 0, 1)}%`;
      cursor.hidden = time < range[0] || time > range[1];
      const context = stale(range) && canvas.getContext("2d");
      if (!context) return;
      const width = plot.clientWidth;
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
      context.scale(devicePixelRatio, devicePixelRatio);
      [context.font, context.textBaseline, context.lineJoin] = [FONT, "middle", "round"];
      paint({ context, width, height, range, x: (it) => clamp(fraction(it), -1, 2) * width });
    },
  };
}

function listen(plot: HTMLElement, store: Store): void {
  const timeAt = (event: MouseEvent): number => {
    const [{ left, width }, [from, to]] = [plot.getBoundingClientRect(), store.view.range];
    return from + clamp((event.clientX - left) / width, 0, 1) * (to - from);
  };
  plot.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    plot.setPointerCapture(event.pointerId);
    store.seekTime(timeAt(event));
  });
  plot.addEventListener("pointermove", (event) => {
    if (plot.hasPointerCapture(event.pointerId)) store.seekTime(timeAt(event));
  });
  const turn = (event: WheelEvent): void => {
    if (event.ctrlKey || event.metaKey) store.zoom(Math.exp(clamp(event.deltaY, -50, 50) / 100), timeAt(event));
    else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
      store.pan((event.deltaX || event.deltaY) / 800);
    else return;
    event.preventDefault();
  };
  plot.addEventListener("wheel", turn, { passive: false });
}

/** About so many round numbers in a range. */
export function marks([from, to]: Range, most: number): number[] {
  const rough = (to - from) / Math.max(1, most);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((it) => it * unit >= rough) ?? 10);
  const first = Math.ceil(from / step);
  const length = clamp(Math.floor(to / step) - first + 1, 0, most + 1) || 0;
  return Array.from({ length }, (_, position) => Number(((first + position) * step).toPrecision(12)));
}

/** Where values in a range go on the surface, with a little room above and below. */
export function scale({ height }: Surface, [low, high]: Range): (value: number) => number {
  return (value) => height - 8 - ((value / 2 - low / 2) / (high / 2 - low / 2)) * (height - 16);
}

export function grid(surface: Surface, values: Range): void {
  const [{ context, width, height }, y] = [surface, scale(surface, values)];
  context.fillStyle = colour("grid");
  for (const mark of marks(values, Math.floor(height / 26))) context.fillRect(0, Math.round(y(mark)), width, 1);
}

/** The grid's numbers, which go on top of the lines. */
export function gridLabels(surface: Surface, values: Range): void {
  const [{ context, height }, y] = [surface, scale(surface, values)];
  [context.fillStyle, context.strokeStyle, context.lineWidth] = [colour("muted"), colour("card"), 4];
  context.setLineDash([]);
  for (const mark of marks(values, Math.floor(height / 26))) {
    context.strokeText(number(mark), 3, y(mark));
    context.fillText(number(mark), 3, y(mark));
  }
}

/** A value over time. It has a gap where it is not a number. */
export interface Line {
  frames: number[];
  at: (position: number) => unknown;
}

/** Visits the numbers in the surface's range, each with the times from and until which it holds. */
function walk(
  { range }: Surface,
  agent: Agent,
  line: Line,
  visit: (value: number, from: number, to: number) => void,
): void {
  const first = Math.max(0, floorIn(line.frames, floorIn(agent.times, range[0])));
  const known = timeOf(agent, agent.detail_from);
  for (let position = first; position < line.frames.length; position++) {
    const value = line.at(position);
    const from = Math.max(known, timeOf(agent, line.frames[position]));
    if (from > range[1]) return;
    if (typeof value === "number") visit(value, from, timeOf(agent, line.frames[position + 1]));
  }
}

/** The least range that holds the lines' visible values and some others. */
export function bounds(surface: Surface, agent: Agent, lines: Line[], others: number[]): Range {
  let [low, high] = [Math.min(...others), Math.max(...others)];
  for (const line of lines) {
    walk(surface, agent, line, (value) => {
      low = Math.min(low, value);
      high = Math.max(high, value);
    });
  }
  if (low > high) return [0, 1];
  return low < high ? [low, high] : [low - (low ? Math.abs(low) / 2 : 0), high + (Math.abs(high) / 2 || 1)];
}

/** The values that fall in one column of pixels, and how far the last of them holds. */
interface Column {
  x: number;
  low: number;
  high: number;
  last: number;
  until: number;
}

/**
 * Draws a line in steps. Values that share a column of pixels become one bar over their extremes, which loses no spike
 * and is far quicker to fill than a path that doubles back on itself.
 */
export function trace(surface: Surface, agent: Agent, line: Line, y: (value: number) => number): void {
  const { context, x } = surface;
  const columns: Column[] = [];
  let open: Column | undefined;
  // This runs for every sample on each step of zoom, so it allocates only for a new column.
  walk(surface, agent, line, (value, from, to) => {
    const left = Math.round(x(from));
    if (open?.x !== left) columns.push((open = { x: left, low: value, high: value, last: value, until: left }));
    open.low = Math.min(open.low, value);
    open.high = Math.max(open.high, value);
    open.last = value;
    open.until = Math.round(x(to));
  });
  context.fillStyle = context.strokeStyle;
  context.beginPath();
  let pen: number | undefined;
  columns.forEach((column, position) => {
    const before = columns[position - 1];
    const joined = before?.until === column.x ? before.last : undefined;
    const crowded = column.low < column.high || column.until - column.x < 3;
    if (crowded) {
      const [top, bottom] = [
        y(Math.max(column.high, joined ?? -Infinity)),
        y(Math.min(column.low, joined ?? Infinity)),
      ];
      context.fillRect(column.x, top - 0.5, 1, bottom - top + 1);
    }
    if (column.until - column.x <= 1) return;
    if (crowded || pen !== column.x) context.moveTo(column.x, y(crowded ? column.last : (joined ?? column.last)));
    pen = column.until;
    context.lineTo(column.x, y(column.last));
    context.lineTo(column.until, y(column.last));
  });
  context.stroke();
}
