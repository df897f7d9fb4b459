// World State: every fact on the selected tick, with what has just changed.

import type { FactSeries } from "../data";
import { attributed, card, changes, el, empty, fill, name } from "../dom";
import { factsOf, floorIn, isDetailed, timeOf } from "../lookup";
import type { Panel, View } from "../store";
import { count, noDetail, seconds, value } from "../words";

interface Row {
  element: HTMLElement;
  /** Shows a tick, and says whether the fact changed on it. */
  show(view: View): boolean;
}

function row(fact: string, series: FactSeries | undefined): Row {
  const [was, now, stale] = [el("span", "was"), el("span", "value name"), changes()];
  const element = el("li", "inline", name(fact, "fact"), was, now);
  return {
    element,
    show({ agent, frame }) {
      const position = floorIn(series?.stored.frames ?? [], frame);
      const since = series?.stored.frames[position];
      const changed = position > 0 && since === frame;
      if (stale(position, changed)) {
        const current = series?.stored.values[position];
        const history = position > 0 ? `since ${seconds(timeOf(agent, since))}` : "";
        element.classList.toggle("changed", changed);
        was.textContent = changed ? `${value(series?.stored.values[position - 1])} →` : history;
        attributed(now, { title: String(current) }).textContent = value(current);
      }
      return changed;
    },
  };
}

export function worldPanel(): Panel {
  const [tally, list, stale] = [el("span", "muted"), el("ul", "scroller"), changes()];
  let rows: Row[] = [];
  return {
    element: card("world", "World State", tally, list),
    show(view) {
      const known = isDetailed(view.agent, view.frame);
      if (stale(view.agent, view.archetype, known)) {
        rows = known ? view.archetype.facts.map((fact) => row(fact.name, factsOf(view.agent).get(fact.name))) : [];
        fill(list, known ? rows.map((it) => it.element) : [empty(noDetail(view.agent))]);
      }
      const changed = rows.filter((it) => it.show(view)).length;
      tally.textContent = changed ? `${count(changed, "fact")} just changed` : "";
    },
  };
}
