// What the agent is doing: its goal, and its plan with the steps that are done.

import { card, changes, el, empty, fill, name } from "../dom";
import { floorIn, named, spanAt, timeOf, valueAt } from "../lookup";
import { swatch } from "../paint";
import { goalPositions } from "../palette";
import type { Panel, View } from "../store";
import { number, runName, seconds } from "../words";

/** The plan's steps and how many are done. Where no plan was recorded, the running action stands for it. */
export function planAt({ agent, frame }: View): { steps: string[]; done: number; cost: number | null } {
  const [plan, running] = [valueAt(agent.plans, frame), spanAt(agent.actions, frame)];
  if (plan?.steps.length) return { steps: plan.steps, done: floorIn(plan.done, frame) + 1, cost: plan.cost };
  return { steps: running ? [running.name] : [], done: 0, cost: null };
}

export function planPanel(): Panel {
  const [whose, body, elapsed, stale] = [el("span", "muted name"), el("div"), el("span", "readout"), changes()];
  return {
    element: card("plan", "Current Plan", whose, body),
    show(view) {
      const { agent, frame, archetype } = view;
      const [goal, running, { steps, done, cost }] = [
        spanAt(agent.goals, frame),
        spanAt(agent.actions, frame),
        planAt(view),
      ];
      elapsed.textContent = running ? seconds(view.time - timeOf(agent, running.from)) : "";
      if (!stale(agent, goal, running, valueAt(agent.plans, frame), done)) return;
      whose.textContent = runName(view.run, agent);
      const step = (action: string, place: number): HTMLElement => {
        const state = place < done ? "done" : place === done && running ? "running" : "next";
        const mark = el("span", "mark", { done: "✓", running: "▶", next: String(place + 1) }[state]);
        const flap = state === "running" && running?.flap && el("span", "tag alarm", "▼ flap");
        const effects = name(named(archetype.actions, action)?.effects ?? "", "muted effects");
        return el("li", `inline ${state}`, mark, name(action, "step"), flap, effects, state === "running" && elapsed);
      };
      const wants = named(archetype.goals, goal?.name)?.wants;
      const head =
        goal &&
        el("div", "inline goal", swatch(goalPositions(view.report).get(goal.name) ?? 0), name(goal.name, "active"));
      head?.append(
        name(wants ? `wants ${wants}` : "", "muted effects"),
        el("span", "readout", cost === null ? "" : `cost ${number(cost)}`),
      );
      fill(body, [head ?? empty("No goal."), el("ol", "", ...steps.map(step))]);
    },
  };
}
