// The title, the pickers, and the selected tick.

import { attributed, button, changes, el, fill } from "../dom";
import { jumpToMark } from "../keys";
import { siblings, type Panel, type Store } from "../store";
import { agentName, flapsAndLoops, seconds } from "../words";

function picker(id: string, label: string, pick: (position: number) => void): HTMLSelectElement {
  const select = attributed(el("select"), { id, "aria-label": label });
  select.addEventListener("change", () => pick(Number(select.value)));
  return select;
}

function offer(select: HTMLSelectElement, options: [position: number, text: string][], chosen: number): void {
  fill(
    select,
    options.map(([position, text]) => new Option(text, String(position), false, position === chosen)),
  );
  select.hidden = options.length < 2;
}

export function headerPanel(store: Store): Panel {
  const runs = picker("runs", "Scenario", (position) => {
    const run = store.view.report.runs[position];
    if (run) store.select(run, run.agents[0]);
  });
  // A live recording reorders its agents, so they are picked by number.
  const agents = picker("agents", "Agent, by flaps and loops", (number) => {
    const agent = store.view.run.agents.find((it) => it.number === number);
    if (agent) store.select(store.view.run, agent);
  });
  const theme = attributed(
    button("◐", "Light or dark", () => {
      const { dataset } = document.documentElement;
      dataset.theme = dataset.theme === "dark" ? "light" : "dark";
      store.repaint();
    }),
    { id: "theme", "aria-label": "Light or dark" },
  );
  const live = attributed(
    button("● Live", "Stay on the latest tick (End)", () => store.follow()),
    { id: "live" },
  );
  const [title, time, tick] = [el("h1", "name"), el("b"), attributed(el("span", "muted"), { id: "tick" })];
  const jumps = [
    button("‹ Flap or loop", "Previous flap or loop ([)", () => jumpToMark(store, -1)),
    button("Flap or loop ›", "Next flap or loop (])", () => jumpToMark(store, 1)),
  ];
  const stale = changes();
  return {
    element: el(
      "header",
      "",
      el("span", "brand", "GOAP"),
      title,
      runs,
      agents,
      el("span", "clock", time, tick),
      live,
      ...jumps,
      theme,
    ),
    show(view) {
      const { report, run, agent } = view;
      time.textContent = seconds(view.time);
      tick.textContent = `tick ${agent.ticks[view.frame] ?? 0}`;
      attributed(live, { "aria-pressed": String(view.following) }).hidden = report.live === null;
      // Changing the options of a list that is open would close it.
      if (!stale(run, agent) || (report.live && document.activeElement === agents)) return;
      title.textContent = report.title;
      const firsts = new Map<string | null, number>();
      report.runs.forEach((it, position) => firsts.set(it.name, firsts.get(it.name) ?? position));
      offer(
        runs,
        [...firsts].map(([name, position]) => [position, name ?? "Unnamed"]),
        report.runs.indexOf(siblings(view)[0] ?? run),
      );
      offer(
        agents,
        run.agents.map((it) => [it.number, `${agentName(it)} · ${flapsAndLoops(it.counts)}`]),
        agent.number,
      );
      for (const it of jumps) it.disabled = agent.counts.flaps + agent.counts.loops === 0;
    },
  };
}
