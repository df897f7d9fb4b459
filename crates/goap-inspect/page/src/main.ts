import type { Report, Run } from "./data";
import { changes, el, empty, fill } from "./dom";
import { listenToKeys } from "./keys";
import { poll } from "./live";
import { decisionPanel } from "./panels/decision";
import { derivedPanel } from "./panels/derived";
import { graphPanel } from "./panels/graph";
import { headerPanel } from "./panels/header";
import { historyPanel } from "./panels/history";
import { notesPanel } from "./panels/notes";
import { noticesPanel } from "./panels/notices";
import { planPanel } from "./panels/plan";
import { scoresPanel } from "./panels/scores";
import { timelinePanel } from "./panels/timeline";
import { worldPanel } from "./panels/world";
import { Store, type Panel } from "./store";

const root = document.body.appendChild(el("div"));
let store: Store | undefined;

function open(report: Report, run: Run): Store {
  const opened = new Store(report, run, (view) => {
    for (const panel of [...top, ...charts, ...details]) panel.show(view);
  });
  const top = [headerPanel(opened), noticesPanel()];
  const charts = [timelinePanel, derivedPanel, scoresPanel, historyPanel, graphPanel].map((make) => make(opened));
  const details = [planPanel, decisionPanel, worldPanel, notesPanel].map((make) => make(opened));
  const elements = (panels: Panel[]): HTMLElement[] => panels.map((panel) => panel.element);
  fill(root, [
    ...elements(top),
    el("main", "", el("div", "charts", ...elements(charts)), el("aside", "", ...elements(details))),
  ]);
  return opened;
}

function show(report: Report): void {
  const run = report.runs[0];
  document.title = `${report.title} · GOAP inspector`;
  if (run && store) store.update(report, run);
  else if (run) store = open(report, run);
  else {
    const waiting = `Waiting for the game to record an agent${report.live?.problem ? `: ${report.live.problem}` : "."}`;
    const nothing = `This recording ${report.whole ? "holds no agent" : "was cut off before its first agent"}.`;
    store = undefined;
    fill(root, [el("div", "blank", el("h1", "", report.title), empty(report.live ? waiting : nothing))]);
  }
}

const report = JSON.parse(document.getElementById("data")?.textContent ?? "") as Report;
const repaint = (): void => store?.repaint();
show(report);
listenToKeys(() => store);
const otherWidth = changes();
new ResizeObserver(() => {
  if (otherWidth(root.clientWidth)) repaint();
}).observe(root);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", (scheme) => {
  document.documentElement.dataset.theme = scheme.matches ? "dark" : "light";
  repaint();
});
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
void poll(report, show);
