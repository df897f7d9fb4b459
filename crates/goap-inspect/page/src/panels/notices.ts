// What the page lacks, and why.

import { attributed, changes, el, fill } from "../dom";
import { timeOf } from "../lookup";
import type { Panel, View } from "../store";
import { count, flapsAndLoops, seconds } from "../words";

function notices({ report, run, agent }: View): (string | false)[] {
  const { goal_switches, actions_started } = run.totals;
  const totals = `${flapsAndLoops(run.totals)}, ${count(goal_switches, "goal switch", "goal switches")} and ${count(actions_started, "action")}`;
  const kept =
    run.agents.length === 1 ? "the one that flaps or loops most" : `the ${run.agents.length} that flap or loop most`;
  return [
    !!report.live?.problem && `This is not up to date: ${report.live.problem}.`,
    !report.whole &&
      !report.live &&
      "This recording is cut off: the game crashed, or had not finished it. All that was written is here.",
    report.runs_left_out > 0 &&
      `There are too many runs to embed. The page leaves out ${count(report.runs_left_out, "run")}, and holds those that failed, or that flap or loop most.`,
    run.population > run.agents.length &&
      `This run is too large to embed. Of its ${count(run.population, "agent")}, the page holds ${kept}. All together had ${totals}.`,
    run.shortened && `This run is too long to embed, so the page holds its first part. All of it had ${totals}.`,
    (agent.detail_from ?? 0) > 0 &&
      `This agent's record is too long to embed. Facts and decisions begin at ${seconds(timeOf(agent, agent.detail_from))}.`,
    agent.mirror && "This is a client's mirror: it shows the facts, goals and actions that the server sent.",
    agent.joined_late &&
      !agent.mirror &&
      `This agent's record begins at ${seconds(timeOf(agent, 0))}: a ring has wrapped, or the recorder came later.`,
  ];
}

export function noticesPanel(): Panel {
  const [element, stale] = [attributed(el("div"), { id: "notices", role: "status" }), changes()];
  return {
    element,
    show(view) {
      const texts = notices(view);
      if (stale(...texts))
        fill(
          element,
          texts.map((text) => text && el("p", "", text)),
        );
    },
  };
}
