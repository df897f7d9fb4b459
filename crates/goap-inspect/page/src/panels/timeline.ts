// Goals and actions over time, with one row per variant.

import type { Agent, Run, Span } from "../data";
import { attributed, button, card, changes, el, fill, name } from "../dom";
import { HINT } from "../keys";
import { floorIn, spanAt, spanBefore, timeOf } from "../lookup";
import { colour, FONT, hatching, key, seriesVariable, swatch } from "../paint";
import { goalPositions } from "../palette";
import { counterpart, siblings, type Panel, type Store, type View } from "../store";
import { marks, strip, type Strip, type Surface } from "../strip";
import { agentName, count, flapsAndLoops, runName } from "../words";

const LANES = { flaps: 3, goals: 12, goalHeight: 20, actions: 34, actionHeight: 16, height: 56 };
const MOST_KEYS = 12;

function visit(
  { range, x }: Surface,
  agent: Agent,
  spans: Span[],
  draw: (span: Span, left: number, width: number) => void,
): void {
  let [drawn, marked] = [-Infinity, -Infinity];
  for (let position = Math.max(0, spanBefore(spans, floorIn(agent.times, range[0]))); ; position++) {
    const span = spans[position];
    if (!span || timeOf(agent, span.from) > range[1]) return;
    const left = Math.round(x(timeOf(agent, span.from)));
    const width = Math.round(x(timeOf(agent, span.to))) - left;
    // One span to a column of pixels is all that shows, but a flap's mark always counts.
    if (width > 0 || left > drawn || (span.flap && left > marked)) draw(span, left, width);
    drawn = left;
    if (span.flap) marked = left;
  }
}

function caption({ context }: Surface, text: string, left: number, width: number, middle: number): void {
  const room = width + Math.min(0, left) - 10;
  if (room < 20) return;
  const [letters, needed] = [Array.from(text), context.measureText(text).width];
  const fitting = Math.floor((letters.length * room) / needed) - 1;
  const shown = needed <= room ? text : fitting >= 3 ? `${letters.slice(0, fitting).join("")}…` : "";
  context.fillText(shown, Math.max(0, left) + 5, middle, room);
}

function paintGoals(surface: Surface, agent: Agent, positions: Map<string, number>): void {
  const { context } = surface;
  const styles = new Map<number, { fill: CanvasPattern | string; ink: string }>();
  context.fillStyle = colour("page");
  context.fillRect(0, LANES.goals, surface.width, LANES.actions + LANES.actionHeight - LANES.goals);
  context.font = `600 ${FONT}`;
  visit(surface, agent, agent.goals, (span, left, width) => {
    const position = positions.get(span.name) ?? 0;
    const style = styles.get(position) ?? {
      fill: hatching(context, position),
      ink: colour(`on-${seriesVariable(position)}`),
    };
    styles.set(position, style);
    context.fillStyle = style.fill;
    context.fillRect(left, LANES.goals, Math.max(1, width), LANES.goalHeight);
    context.fillStyle = style.ink;
    caption(surface, span.name, left, width, LANES.goals + LANES.goalHeight / 2 + 1);
  });
}

function paintActions(surface: Surface, agent: Agent): void {
  const { context } = surface;
  const [bar, ink, alarm] = [colour("bar"), colour("ink"), colour("alarm")];
  const middle = LANES.actions + LANES.actionHeight / 2 + 1;
  let lastFlap = -Infinity;
  context.font = FONT;
  visit(surface, agent, agent.actions, (span, left, width) => {
    context.fillStyle = bar;
    context.fillRect(left, LANES.actions, Math.max(1, width - 1), LANES.actionHeight);
    context.fillStyle = ink;
    caption(surface, span.name, left, width - (span.outcome === "failed" ? 10 : 0), middle);
    context.fillStyle = alarm;
    if (span.outcome === "failed") context.fillText("✕", left + width - 11, middle);
    if (span.flap && left - lastFlap >= 3) {
      context.fill(new Path2D(`M${left - 3.5} ${LANES.flaps}h7l-3.5 8z`));
      lastFlap = left;
    }
  });
}

function paintLoops({ context, range, x }: Surface, agent: Agent): void {
  const { frames } = agent.loops;
  let marked = -Infinity;
  [context.strokeStyle, context.lineWidth] = [colour("alarm"), 2];
  for (const frame of frames.slice(Math.max(0, floorIn(frames, floorIn(agent.times, range[0]))))) {
    if (timeOf(agent, frame) > range[1]) return;
    const left = Math.round(x(timeOf(agent, frame)));
    if (left - marked < 3) continue;
    context.stroke(new Path2D(`M${left - 3.5} ${LANES.flaps + 3}a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0 -7 0`));
    marked = left;
  }
}

function paintAxis({ context, width, height, range, x }: Surface): void {
  context.fillStyle = colour("muted");
  for (const time of marks(range, Math.floor(width / 70))) {
    const [text, left] = [`${time} s`, Math.min(Math.round(x(time)), width - 1)];
    context.fillRect(left, 0, 1, 4);
    const textWidth = context.measureText(text).width;
    context.fillText(text, Math.max(0, Math.min(left - textWidth / 2, width - textWidth)), height - 7);
  }
}

function row(store: Store, view: View, run: Run): Strip {
  const agent = counterpart(run, view.agent);
  const { flaps, loops, goal_switches } = agent.counts;
  const counts = el(
    "span",
    "counts",
    el("span", flaps + loops ? "alarm" : "", flapsAndLoops(agent.counts)),
    ` · ${count(goal_switches, "switch", "switches")}`,
  );
  const other = agent.number !== view.agent.number && el("span", "counts", agentName(agent));
  const choose = (): void => store.select(run, agent);
  const label = attributed(button("", "Show this in the other panels", choose), {
    "aria-pressed": String(run === view.run),
  });
  fill(label, [name(runName(run, agent)), counts, other]);
  const lane = strip(store, [label], LANES.height, (surface) => {
    paintGoals(surface, agent, goalPositions(view.report));
    paintActions(surface, agent);
    paintLoops(surface, agent);
  });
  lane.element.classList.add("run");
  if (run !== view.run) lane.element.addEventListener("pointerup", choose);
  lane.element
    .querySelector(".plot")
    ?.addEventListener("mousemove", (event) => describe(event as MouseEvent, store, agent));
  return lane;
}

/** Names the spans under the mouse, which may be too narrow for a caption. */
function describe(event: MouseEvent, store: Store, agent: Agent): void {
  const [plot, [from, to]] = [event.currentTarget as HTMLElement, store.view.range];
  const frame = floorIn(agent.times, from + (event.offsetX / plot.clientWidth) * (to - from));
  const [goal, action] = [spanAt(agent.goals, frame), spanAt(agent.actions, frame)];
  plot.title = `${goal?.name ?? "no goal"}: ${action?.name ?? "idle"}${action?.outcome ? `, ${action.outcome}` : ""}`;
}

export function timelinePanel(store: Store): Panel {
  const [legend, body, stale] = [el("div", "legend"), el("div"), changes()];
  const zooms = [
    button("−", "Zoom out (−)", () => store.zoom(2)),
    button("+", "Zoom in (+, or Ctrl and the wheel)", () => store.zoom(0.5)),
  ];
  let strips: Strip[] = [];
  return {
    element: card("timeline", "Timeline", el("div", "tools", legend, ...zooms), body, el("p", "hint", HINT)),
    show(view) {
      if (stale(view.run, view.agent)) {
        const positions = goalPositions(view.report);
        const goals = view.archetype.goals
          .slice(0, MOST_KEYS)
          .map((it) => key(swatch(positions.get(it.name) ?? 0), it.name));
        fill(legend, [
          ...goals,
          key(el("span", "alarm", "▼"), "flap"),
          key(el("span", "alarm", "○"), "loop"),
          key(el("span", "alarm", "✕"), "failed"),
        ]);
        strips = [...siblings(view).map((run) => row(store, view, run)), strip(store, [], 20, paintAxis)];
        fill(
          body,
          strips.map((it) => it.element),
        );
      }
      for (const it of strips) it.show(view);
    },
  };
}
