// Replan History. Only the rows in sight exist, since there may be one for every tick.

import type { Agent, Decision } from "../data";
import { attributed, card, changes, el, empty, fill, name } from "../dom";
import { floorIn, timeOf } from "../lookup";
import { swatch } from "../paint";
import { goalPositions } from "../palette";
import type { Panel, Store, View } from "../store";
import { noDecisions, seconds, signed } from "../words";

const ROW = 26;
const IN_SIGHT = 7;
const COLUMNS = ["Time", "Tick", "Winner", "Runner-up", "Margin", "Gate", "Plan"];

function tableRow(cells: (Node | string)[], role: string): HTMLElement {
  return attributed(el("div", "row", ...cells.map((cell) => attributed(el("span", "", cell), { role }))), {
    role: "row",
  });
}

function row(view: View, position: number, decision: Decision): HTMLElement {
  const { agent, report } = view;
  const frame = agent.decisions.frames[position] ?? 0;
  const goal = (it: string | null): Node | string =>
    it === null ? "–" : el("span", "inline", swatch(goalPositions(report).get(it) ?? 0), name(it));
  const margin = el(
    "span",
    "",
    decision.margin === null ? "–" : signed(decision.margin),
    el("b", "star", decision.momentum ? "*" : ""),
  );
  const plan = el(
    "span",
    "inline",
    name(decision.plan.join(" › ") || "–"),
    decision.reused && el("span", "tag", "reused"),
  );
  const gate = el(
    "span",
    `ruling ${decision.ruling === "continued" ? "muted" : ""}`,
    decision.ruling.replace("_", " "),
  );
  if (decision.reasons) {
    gate.append(el("b", "star", "†"));
    gate.title = decision.reasons.map((it) => it.text).join("\n");
  }
  const cells = [
    seconds(timeOf(agent, frame)),
    String(agent.ticks[frame]),
    goal(decision.winner),
    goal(decision.runner_up),
    margin,
    gate,
    plan,
  ];
  return attributed(tableRow(cells, "gridcell"), {
    "data-decision": position,
    "aria-selected": String(position === view.decision),
  });
}

/** The positions of the decisions to list. The routine ones only confirm the plan. */
function listed(agent: Agent, withRoutine: boolean): number[] {
  const isRoutine = (it: Decision): boolean => it.ruling === "continued" && it.reused && !it.momentum && !it.reasons;
  return agent.decisions.values.flatMap((it, position) => (withRoutine || !isRoutine(it) ? [position] : []));
}

export function historyPanel(store: Store): Panel {
  const [rows, nothing] = [el("div", "rows"), el("div")];
  const sheet = el("div", "sheet", rows);
  const scroller = el("div", "scroller", sheet);
  const table = attributed(el("div", "table", tableRow(COLUMNS, "columnheader"), scroller), { role: "grid" });
  const filter = attributed(el("input"), { type: "checkbox" });
  const [otherList, otherChoice, otherRows] = [changes(), changes(), changes()];
  let positions: number[] = [];

  const draw = (view: View): void => {
    const first = Math.floor(scroller.scrollTop / ROW);
    if (!otherRows(positions, first, view.decision)) return;
    rows.style.top = `${first * ROW}px`;
    fill(
      rows,
      positions.slice(first, first + IN_SIGHT + 1).map((position) => {
        const decision = view.agent.decisions.values[position];
        return decision && row(view, position, decision);
      }),
    );
  };
  scroller.style.maxHeight = `${IN_SIGHT * ROW}px`;
  scroller.addEventListener("scroll", () => draw(store.view));
  filter.addEventListener("change", () => store.repaint());
  rows.addEventListener("click", ({ target }) => {
    const position = Number((target as Element).closest<HTMLElement>(".row")?.dataset.decision);
    const frame = store.view.agent.decisions.frames[position];
    if (frame !== undefined) store.seek(frame, position);
  });
  const tools = el(
    "div",
    "tools",
    el("span", "muted", el("b", "star", "*"), " momentum decided"),
    el("span", "muted", el("b", "star", "†"), " a rule stepped in"),
    el("label", "inline", filter, "Hide routine"),
  );
  return {
    element: card("history", "Replan History", tools, table, nothing),
    show(view) {
      if (otherList(view.agent, filter.checked)) {
        positions = listed(view.agent, !filter.checked);
        sheet.style.height = `${positions.length * ROW}px`;
        table.hidden = positions.length === 0;
        fill(nothing, [table.hidden && empty(noDecisions(view.agent))]);
      }
      const top = floorIn(positions, view.decision) * ROW;
      if (
        otherChoice(positions, view.decision) &&
        (top < scroller.scrollTop || top > scroller.scrollTop + (IN_SIGHT - 1) * ROW)
      ) {
        scroller.scrollTop = top - Math.floor(IN_SIGHT / 2) * ROW;
      }
      draw(view);
    },
  };
}
