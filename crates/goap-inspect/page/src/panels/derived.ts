// Derived Facts: a number as it came and as it was smoothed, with its latches' bands, and the latches beneath.

import type { Agent, Archetype, Fact, Latch, Series, Value } from "../data";
import { attributed, card, changes, el, empty, fill, name } from "../dom";
import { factsOf, isDetailed, timeOf, valueAt } from "../lookup";
import { colour, key, lineSample } from "../paint";
import type { Panel, Store, View } from "../store";
import { bounds, grid, gridLabels, scale, strip, trace, type Line, type Strip, type Surface } from "../strip";
import { noDetail, number, value } from "../words";

const AT_ONCE = 3;

/** Numbers with a filter or a latch. Without any, those that scores read are the next most telling. */
function numbers(archetype: Archetype): { telling: Fact[]; all: Fact[] } {
  const all = archetype.facts.filter((fact) => fact.type === "scalar" || fact.type === "int");
  const sources = new Set(archetype.latches.map((latch) => latch.source));
  const scored = new Set(archetype.goals.flatMap((goal) => goal.considerations));
  const derived = all.filter((fact) => fact.alpha !== null || sources.has(fact.name));
  return { all, telling: (derived.length ? derived : all.filter((fact) => scored.has(fact.name))).slice(0, AT_ONCE) };
}

function line(series: Series<Value> | undefined): Line {
  return { frames: series?.frames ?? [], at: (position) => series?.values[position] };
}

function paintNumber(surface: Surface, agent: Agent, fact: Fact, latches: Latch[]): void {
  const { context, width } = surface;
  const series = factsOf(agent).get(fact.name);
  const [raw, stored] = [line(series?.raw), line(series?.stored)];
  const values = bounds(
    surface,
    agent,
    [raw, stored],
    latches.flatMap((latch) => [latch.enter, latch.exit]),
  );
  const y = scale(surface, values);
  grid(surface, values);
  for (const { enter, exit } of latches) {
    context.fillStyle = colour("band");
    context.fillRect(0, y(enter), width, y(exit) - y(enter));
    context.fillStyle = colour("band-edge");
    for (const edge of [enter, exit]) context.fillRect(0, Math.round(y(edge)), width, 1);
  }
  [context.strokeStyle, context.lineWidth] = [colour("faint"), 1];
  trace(surface, agent, raw, y);
  [context.strokeStyle, context.lineWidth] = [colour("ink"), 1.6];
  trace(surface, agent, stored, y);
  gridLabels(surface, values);
}

function paintLatch({ context, width, height, x }: Surface, agent: Agent, output: Series<Value> | undefined): void {
  context.fillStyle = colour("grid");
  context.fillRect(0, height - 6, width, 2);
  context.fillStyle = colour("band-edge");
  output?.values.forEach((latched, position) => {
    const from = x(timeOf(agent, Math.max(output.frames[position] ?? 0, agent.detail_from ?? 0)));
    if (latched === true)
      context.fillRect(from, 4, Math.max(1, x(timeOf(agent, output.frames[position + 1])) - from), height - 8);
  });
}

/** A strip whose label also says what holds on the selected tick. */
function withReadout(make: (readout: HTMLElement) => Strip, read: (frame: number) => string): Strip {
  const readout = el("span", "readout");
  const inner = make(readout);
  return {
    element: inner.element,
    show(view) {
      readout.textContent = isDetailed(view.agent, view.frame) ? read(view.frame) : "";
      inner.show(view);
    },
  };
}

function charts(store: Store, { agent, archetype }: View, fact: Fact): Strip[] {
  const [facts, latches] = [factsOf(agent), archetype.latches.filter((latch) => latch.source === fact.name)];
  const remarks = [
    fact.alpha !== null && `alpha ${number(fact.alpha)}`,
    ...latches.map((it) => `enter ${number(it.enter)}, exit ${number(it.exit)}`),
  ];
  const chart = withReadout(
    (readout) => {
      const label = [name(fact.name), readout, ...remarks.map((text) => text && el("span", "counts", text))];
      return strip(store, label, 112, (surface) => paintNumber(surface, agent, fact, latches));
    },
    (frame) => {
      const [stored, raw] = [valueAt(facts.get(fact.name)?.stored, frame), valueAt(facts.get(fact.name)?.raw, frame)];
      return value(stored) + (raw === undefined || fact.alpha === null ? "" : ` (raw ${value(raw)})`);
    },
  );
  const beneath = latches.map(({ output }) =>
    withReadout(
      (readout) =>
        strip(store, [el("span", "inline", name(output), readout)], 22, (it) =>
          paintLatch(it, agent, facts.get(output)?.stored),
        ),
      (frame) => value(valueAt(facts.get(output)?.stored, frame)),
    ),
  );
  return [chart, ...beneath];
}

export function derivedPanel(store: Store): Panel {
  const [body, stale, choice] = [el("div"), changes(), attributed(el("select"), { "aria-label": "Fact to plot" })];
  const keys = [
    key(lineSample("faint", [], 1), "raw"),
    key(lineSample("ink", []), "smoothed"),
    key(el("span", "band"), "latch band"),
  ];
  const [legend, otherFacts] = [el("div", "legend", ...keys), changes()];
  let [strips, chosen]: [Strip[], string] = [[], ""];
  choice.addEventListener("change", () => {
    chosen = choice.value;
    store.repaint();
  });
  return {
    element: card("derived", "Derived Facts", el("div", "tools", legend, choice), body),
    show(view) {
      if (stale(view.agent, view.archetype, chosen)) {
        const { all, telling } = numbers(view.archetype);
        if (otherFacts(...all.map((it) => it.name))) {
          fill(choice, [
            new Option("Plot…", ""),
            ...all.map((it) => new Option(it.name, it.name, false, it.name === chosen)),
          ]);
        }
        choice.hidden = all.length === telling.length;
        const facts = new Set([...telling, ...all.filter((it) => it.name === chosen)]);
        strips = view.agent.detail_from === null ? [] : [...facts].flatMap((fact) => charts(store, view, fact));
        legend.hidden = strips.length === 0;
        const nothing = view.agent.detail_from === null ? noDetail(view.agent) : "No fact has a filter or a latch.";
        fill(body, strips.length ? strips.map((it) => it.element) : [empty(nothing)]);
      }
      for (const it of strips) it.show(view);
    },
  };
}
