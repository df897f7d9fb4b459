// Colours and marks. Each series has a dash and a hatching as well as a colour, so that none is told by hue alone.

import { el, svg } from "./dom";

const COLOURS = 6;
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [4, 4], [14, 4], [1, 6]];
const HATCHINGS = ["", "", "M0 8L8 0", "M4 0V8", "M0 0L8 8", "M0 4H8", "M0 0L8 8M0 8L8 0"];

export const FONT = "11px system-ui, sans-serif";

export function colour(variable: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${variable}`);
}

export function seriesVariable(position: number): string {
  return `series-${position % COLOURS}`;
}

export function dash(position: number): number[] {
  return DASHES[position % DASHES.length] ?? [];
}

export function hatching(context: CanvasRenderingContext2D, position: number): CanvasPattern | string {
  const tile = new OffscreenCanvas(8, 8);
  const pen = tile.getContext("2d");
  const solid = colour(seriesVariable(position));
  if (!pen) return solid;
  pen.fillStyle = solid;
  pen.fillRect(0, 0, 8, 8);
  pen.strokeStyle = colour("hatch");
  pen.stroke(new Path2D(HATCHINGS[position % HATCHINGS.length]));
  return context.createPattern(tile, "repeat") ?? solid;
}

export function swatch(position: number): SVGElement {
  const path = { d: HATCHINGS[position % HATCHINGS.length] ?? "", stroke: "var(--hatch)", "stroke-width": 1.2 };
  const tile = svg("rect", { width: 8, height: 8, fill: `var(--${seriesVariable(position)})` });
  return svg("svg", { class: "swatch", viewBox: "0 0 8 8", "aria-hidden": "true" }, tile, svg("path", path));
}

export function lineSample(variable: string, dashes: number[], width = 2): SVGElement {
  const line = {
    d: "M0 4H22",
    stroke: `var(--${variable})`,
    "stroke-width": width,
    "stroke-dasharray": dashes.join(" "),
  };
  return svg("svg", { class: "sample", viewBox: "0 0 22 8", "aria-hidden": "true" }, svg("path", line));
}

export function key(sample: Node, text: string): HTMLElement {
  return el("span", "key", sample, el("span", "name", text));
}
