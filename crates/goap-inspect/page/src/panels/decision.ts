// Why: the explanation of the selected decision.

import type { Candidate, Decision, Goal } from "../data";
import { card, changes, el, empty, fill, name, type Child } from "../dom";
import { factsOf, named, timeOf, valueAt } from "../lookup";
import { seriesVariable, swatch } from "../paint";
import { goalPositions } from "../palette";
import type { Panel, View } from "../store";
import { count, noDecisions, number, score, seconds, value } from "../words";

const MOST_GOALS = 12;

const RULINGS = new Map([
  ["adopted", "Nothing was running, so the gate was open."],
  ["continued", "The running action leads its plan, and goes on."],
  ["escalated", "Its level is higher, so it interrupts at once."],
  ["held", "The commit gate holds: the running action is inside its commit time, or cannot be interrupted."],
  ["waiting", "The agent waits for its last action's result to show."],
  ["own_progress", "The running action goes on: only its own progress speaks against it."],
  ["interrupted", "The running action is interrupted."],
  ["confirming", "The agent waits to see whether the reason to leave lasts."],
  ["target_returned", "The running action keeps its target for now."],
]);

const DEFEATS = new Map([
  ["no_plan", "has no plan"],
  ["budget", "its search ran out of expansions"],
  ["zero_score", "scores 0"],
  ["level", "lost to a higher level"],
  ["priority", "lost to a more urgent tier"],
  ["score", "lost on score"],
  ["momentum", "* lost only to momentum"],
  ["cost", "lost to a cheaper plan"],
  ["active", "tied, and was not the active goal"],
  ["order", "tied, and is declared later"],
  ["set_up", "waits for the active goal"],
]);

function summary({ winner, momentum, runner_up, ruling, candidates }: Decision): Child[] {
  const nobody = candidates.length ? "No goal has a plan that it may begin. " : "No goal is a candidate. ";
  const how = momentum ? ` wins by momentum, though ${runner_up ?? ""} scores more. ` : " wins. ";
  const gate = winner === null && ruling === "adopted" ? "" : (RULINGS.get(ruling) ?? ruling);
  return winner === null ? [nobody, gate] : [el("b", "", winner), how, gate];
}

function candidate(view: View, it: Candidate, most: number, read: (fact: string) => string): HTMLElement {
  const [position, goal] = [goalPositions(view.report).get(it.goal) ?? 0, named(view.archetype.goals, it.goal)];
  const bonus = (it.boosted ?? it.score) - it.score;
  const [bar, extra] = [el("span"), el("span", "bonus")];
  for (const [part, amount] of [
    [bar, it.score],
    [extra, bonus],
  ] as const) {
    part.style.cssText = `width:${most > 0 ? (100 * amount) / most : 0}%;color:var(--${seriesVariable(position)})`;
  }
  const verdict = it.lost_by ? (DEFEATS.get(it.lost_by) ?? it.lost_by) : "winner";
  const details = [
    ...it.factors.map((factor, place) => `${read(goal?.considerations[place] ?? "")} (×${score(factor)})`),
    bonus > 0 && `${score(it.score + bonus)} with momentum`,
    goal && goal.level !== "normal" && goal.level,
    goal && goal.priority !== 0 && `tier ${goal.priority}`,
    typeof it.cost === "number" && `cost ${number(it.cost)}`,
  ];
  const head = el(
    "div",
    "inline",
    swatch(position),
    name(it.goal),
    el("span", "verdict", verdict),
    el("b", "readout", score(it.score)),
  );
  return el(
    "li",
    "candidate",
    head,
    el("div", "meter", bar, extra),
    el("div", "muted", details.filter(Boolean).join(" · ")),
  );
}

/** A goal that was no candidate, with the condition that kept it out. */
function absentee(goal: Goal, decision: Decision, read: (fact: string) => string): HTMLElement {
  const [verdict, condition, facts] = decision.met?.includes(goal.name)
    ? ["is met", `wants ${goal.wants || "nothing"}`, goal.wants_reads]
    : decision.off?.includes(goal.name)
      ? ["is turned off", "", []]
      : ["does not apply", `only when ${goal.when}`, goal.when_reads];
  const head = el("div", "inline", name(goal.name), el("span", "verdict", verdict));
  return el(
    "li",
    "absent",
    head,
    el("div", "muted", [condition, facts.map(read).join(", ")].filter(Boolean).join(" · ")),
  );
}

function explain(view: View, decision: Decision, frame: number): Child[] {
  const read = (fact: string): string => `${fact} is ${value(valueAt(factsOf(view.agent).get(fact)?.stored, frame))}`;
  const most = decision.candidates.reduce((best, it) => Math.max(best, it.boosted ?? it.score), 0);
  const standing = new Set(decision.candidates.map((it) => it.goal));
  const shown = decision.candidates.filter((it, place) => place < MOST_GOALS || it.goal === decision.winner);
  const absent = view.archetype.goals
    .filter((goal) => !standing.has(goal.name))
    .slice(0, Math.max(0, MOST_GOALS - shown.length));
  const hidden = view.archetype.goals.length - shown.length - absent.length;
  return [
    el("p", "summary", ...summary(decision)),
    decision.reasons && el("ul", "reasons", ...decision.reasons.map((it) => el("li", "", `${it.text}.`))),
    el(
      "ul",
      "",
      ...shown.map((it) => candidate(view, it, most, read)),
      ...absent.map((goal) => absentee(goal, decision, read)),
    ),
    hidden > 0 && el("p", "muted", `And ${count(hidden, "more goal")}.`),
    decision.left_out.length > 0 &&
      el("p", "muted", `Left out (resting, turned off or without a slot): ${decision.left_out.join(", ")}.`),
  ];
}

export function decisionPanel(): Panel {
  const [when, body, stale] = [el("span", "muted"), el("div"), changes()];
  return {
    element: card("decision", "Why", when, body),
    show(view) {
      const { agent } = view;
      if (!stale(agent, view.decision)) return;
      const [decision, frame] = [agent.decisions.values[view.decision], agent.decisions.frames[view.decision] ?? 0];
      when.textContent = decision ? `decided at ${seconds(timeOf(agent, frame))}, tick ${agent.ticks[frame] ?? 0}` : "";
      fill(body, decision ? explain(view, decision, frame) : [empty(noDecisions(agent))]);
    },
  };
}
