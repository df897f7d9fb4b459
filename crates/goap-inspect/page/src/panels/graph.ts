// Actions, the facts that they change, and the goals that want those, with the plan lit.

import type { Action, Archetype, Goal } from "../data";
import { card, changes, el, fill, svg } from "../dom";
import { named, spanAt } from "../lookup";
import { key, lineSample } from "../paint";
import type { Panel } from "../store";
import { planAt } from "./plan";

const [WIDTH, NODE_WIDTH, NODE_HEIGHT, PITCH, TOP] = [860, 190, 22, 30, 24];
const COLUMNS = { action: 2, fact: (WIDTH - NODE_WIDTH) / 2, goal: WIDTH - NODE_WIDTH - 2 };
const MOST = { actions: 20, facts: 30, goals: 12 };
const LONGEST_LABEL = 26;

type Kind = keyof typeof COLUMNS;

/** All of a list, or if it is long the wanted items and then the first. */
function some<T>(items: T[], most: number, wanted: (item: T) => boolean): T[] {
  let spare = most - items.filter(wanted).length;
  return items.filter((item) => wanted(item) || spare-- > 0);
}

/** Each fact goes level with the average of what it is joined to, which keeps arrows short. */
function orderFacts(actions: Action[], goals: Goal[]): string[] {
  const pulls = new Map<string, number[]>();
  const pull = (facts: string[], height: number): void => {
    for (const fact of facts) pulls.set(fact, [...(pulls.get(fact) ?? []), height]);
  };
  actions.forEach((it, place) => pull([...it.writes, ...it.reads], (place + 0.5) / actions.length));
  goals.forEach((it, place) =>
    pull([...it.wants_reads, ...it.when_reads, ...it.considerations], (place + 0.5) / goals.length),
  );
  const mean = (heights: number[]): number => heights.reduce((sum, it) => sum + it, 0) / heights.length;
  return [...pulls].sort((a, b) => mean(a[1]) - mean(b[1])).map(([fact]) => fact);
}

class Drawing {
  readonly height: number;
  private readonly rows = new Map<string, number>();
  private readonly edges: SVGElement[] = [];
  private readonly nodes: SVGElement[] = [];

  constructor(columns: Record<Kind, string[]>) {
    const tallest = Math.max(...Object.values(columns).map((names) => names.length));
    this.height = TOP + tallest * PITCH;
    for (const [kind, names] of Object.entries(columns)) {
      names.forEach((name, place) =>
        this.rows.set(`${kind} ${name}`, TOP + ((place + 0.5) * tallest * PITCH) / names.length),
      );
    }
  }

  node(kind: Kind, name: string, lit: boolean, tooltip: string, prefix = ""): void {
    const [x, y] = [COLUMNS[kind], this.rows.get(`${kind} ${name}`) ?? 0];
    const letters = Array.from(prefix + name);
    const label =
      letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : letters.join("");
    const box = svg("rect", {
      x,
      y: y - NODE_HEIGHT / 2,
      width: NODE_WIDTH,
      height: NODE_HEIGHT,
      rx: kind === "fact" ? 11 : 4,
    });
    const text = svg("text", { x: x + NODE_WIDTH / 2, y: y + 4 }, label);
    this.nodes.push(svg("g", { class: `node ${kind} ${lit ? "lit" : ""}` }, svg("title", {}, tooltip), box, text));
  }

  edge(kind: "action" | "goal", name: string, fact: string, classes: string): void {
    const [own, facts] = [this.rows.get(`${kind} ${name}`), this.rows.get(`fact ${fact}`)];
    if (own === undefined || facts === undefined) return;
    const [left, right] =
      kind === "action" ? [COLUMNS.action + NODE_WIDTH, COLUMNS.fact] : [COLUMNS.fact + NODE_WIDTH, COLUMNS.goal];
    const shift = classes.includes("reads") ? 4 : 0;
    const [from, to, middle] = [
      (kind === "action" ? own : facts) + shift,
      (kind === "action" ? facts : own) + shift,
      (left + right) / 2,
    ];
    this.add(`M${left} ${from}C${middle} ${from} ${middle} ${to} ${right} ${to}`, classes);
  }

  latch(source: string, output: string): void {
    const [from, to, x] = [this.rows.get(`fact ${source}`), this.rows.get(`fact ${output}`), COLUMNS.fact + NODE_WIDTH];
    if (from !== undefined && to !== undefined)
      this.add(`M${x} ${from}C${x + 36} ${from} ${x + 36} ${to} ${x} ${to}`, "latch");
  }

  finish(): SVGElement {
    const heads = Object.entries(COLUMNS).map(([kind, x]) =>
      svg("text", { class: "column", x: x + NODE_WIDTH / 2, y: 12 }, `${kind}s`),
    );
    const picture = svg("svg", {
      viewBox: `0 0 ${WIDTH} ${this.height}`,
      role: "img",
      "aria-label": "Actions, facts and goals",
    });
    fill(picture, [...heads, ...this.edges, ...this.nodes]);
    return picture;
  }

  /** Lit edges go last, and so on top. */
  private add(d: string, classes: string): void {
    this.edges[classes.includes("lit") ? "push" : "unshift"](svg("path", { class: `edge ${classes}`, d }));
  }
}

function draw(
  archetype: Archetype,
  goal: Goal | undefined,
  steps: string[],
): { picture: SVGElement; partial: boolean } {
  const planned = new Set(steps);
  const actions = some(archetype.actions, MOST.actions, (it) => planned.has(it.name));
  const goals = some(archetype.goals, MOST.goals, (it) => it === goal);
  const lit = new Set(actions.filter((it) => planned.has(it.name)).flatMap((it) => it.writes));
  const joined = orderFacts(actions, goals);
  const sources = archetype.latches.filter((it) => joined.includes(it.output)).map((it) => it.source);
  const related = [...new Set([...joined, ...sources])];
  const facts = some(related, MOST.facts, (it) => lit.has(it));
  const drawing = new Drawing({ action: actions.map((it) => it.name), fact: facts, goal: goals.map((it) => it.name) });

  for (const fact of facts) drawing.node("fact", fact, lit.has(fact), fact);
  for (const { source, output } of archetype.latches) drawing.latch(source, output);
  for (const { name, requires, effects, reads, writes } of actions) {
    const on = planned.has(name);
    drawing.node(
      "action",
      name,
      on,
      `${name}\nrequires ${requires || "nothing"}\n${effects}`,
      on ? `${steps.indexOf(name) + 1}. ` : "",
    );
    for (const fact of reads) drawing.edge("action", name, fact, on && lit.has(fact) ? "reads lit" : "reads");
    for (const fact of writes) drawing.edge("action", name, fact, on ? "lit" : "");
  }
  for (const it of goals) {
    drawing.node("goal", it.name, it === goal, `${it.name}\nwhen ${it.when || "always"}\nwants ${it.wants}`);
    for (const fact of new Set([...it.when_reads, ...it.considerations])) drawing.edge("goal", it.name, fact, "reads");
    for (const fact of it.wants_reads) drawing.edge("goal", it.name, fact, it === goal ? "lit" : "");
  }
  const partial =
    actions.length < archetype.actions.length || goals.length < archetype.goals.length || facts.length < related.length;
  return { picture: drawing.finish(), partial };
}

export function graphPanel(): Panel {
  const keys = [
    key(lineSample("muted", [], 1.2), "changes, wants"),
    key(lineSample("muted", [4, 3], 1.2), "reads"),
    key(lineSample("accent", [], 2.5), "the plan"),
  ];
  const [body, stale] = [el("div"), changes()];
  return {
    element: card("graph", "Graph", el("div", "legend", ...keys), body),
    show(view) {
      const [goal, { steps }] = [spanAt(view.agent.goals, view.frame)?.name, planAt(view)];
      if (!stale(view.archetype, goal, ...steps)) return;
      const { picture, partial } = draw(view.archetype, named(view.archetype.goals, goal), steps);
      fill(body, [
        picture,
        partial && el("p", "hint", "This is the plan and part of the rest. `goap-cli graph` draws it all."),
      ]);
    },
  };
}
