// Each goal's score at each decision. A goal that was no candidate has a gap.

import type { Agent } from "../data";
import { card, changes, el, empty, fill, name } from "../dom";
import { colour, dash, lineSample, seriesVariable } from "../paint";
import { goalPositions } from "../palette";
import type { Panel, Store, View } from "../store";
import { bounds, grid, gridLabels, scale, strip, trace, type Line, type Strip } from "../strip";
import { count, noDecisions, score } from "../words";

const MOST_GOALS = 8;

/** The goals that were ever candidates, those that won most first. */
function contenders(agent: Agent): string[] {
  const wins = new Map<string, number>();
  for (const { candidates, winner } of agent.decisions.values) {
    for (const { goal } of candidates) wins.set(goal, (wins.get(goal) ?? 0) + Number(goal === winner));
  }
  return [...wins].sort((a, b) => b[1] - a[1]).map(([goal]) => goal);
}

function chart(store: Store, { agent, report }: View): Strip {
  const [all, positions] = [contenders(agent), goalPositions(report)];
  const scoreOf = (goal: string, decision: number): number | undefined =>
    agent.decisions.values[decision]?.candidates.find((it) => it.goal === goal)?.score;
  const goals = all.slice(0, MOST_GOALS).map((goal) => {
    const scores = agent.decisions.values.map((_, decision) => scoreOf(goal, decision));
    const line: Line = { frames: agent.decisions.frames, at: (decision) => scores[decision] };
    return { goal, line, position: positions.get(goal) ?? 0, readout: el("span", "readout") };
  });
  goals.sort((a, b) => a.position - b.position);
  const label = goals.map((it) =>
    el("span", "inline", lineSample(seriesVariable(it.position), dash(it.position)), name(it.goal), it.readout),
  );
  const more =
    all.length > goals.length && el("span", "counts", `and ${count(all.length - goals.length, "more goal")}`);
  const inner = strip(store, [...label, more], Math.max(104, 19 * (goals.length + 1)), (surface) => {
    const values = bounds(
      surface,
      agent,
      goals.map((it) => it.line),
      [0],
    );
    grid(surface, values);
    for (const { line, position } of goals) {
      [surface.context.strokeStyle, surface.context.lineWidth] = [colour(seriesVariable(position)), 1.6];
      surface.context.setLineDash(dash(position));
      trace(surface, agent, line, scale(surface, values));
    }
    gridLabels(surface, values);
  });
  return {
    element: inner.element,
    show(view) {
      for (const { goal, readout } of goals) {
        const now = scoreOf(goal, view.decision);
        readout.textContent = now === undefined ? "–" : score(now);
      }
      inner.show(view);
    },
  };
}

export function scoresPanel(store: Store): Panel {
  const [body, stale] = [el("div"), changes()];
  let current: Strip | undefined;
  return {
    element: card("scores", "Goal Scores", el("span", "muted", "before momentum"), body),
    show(view) {
      if (stale(view.agent)) {
        current = view.agent.decisions.values.length ? chart(store, view) : undefined;
        fill(body, [current?.element ?? empty(noDecisions(view.agent))]);
      }
      current?.show(view);
    },
  };
}
