// Building elements. Strings only ever become text nodes or attribute values.

export type Child = Node | string | false | null | undefined;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== null && child !== undefined);
}

export function fill(parent: Element, children: Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of present(children)) fragment.append(child);
  parent.replaceChildren(fragment);
}

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  classes = "",
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...present(children));
  return element;
}

export function attributed<E extends Element>(element: E, attributes: Record<string, string | number>): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const element = attributed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  fill(element, children);
  return element;
}

/** A name that may be cut short, with all of it as its tooltip. */
export function name(text: string, classes = ""): HTMLElement {
  return attributed(el("span", `name ${classes}`, text), { title: text });
}

export function button(text: string, title: string, press: () => void): HTMLButtonElement {
  const element = attributed(el("button", "", text), { type: "button", title });
  element.addEventListener("click", press);
  return element;
}

export function card(id: string, title: string, aside: Child, ...body: Child[]): HTMLElement {
  const head = el("div", "card-head", el("h2", "", title), aside);
  return attributed(el("section", "card", head, ...body), { id, "aria-label": title });
}

export function empty(text: string): HTMLElement {
  return el("p", "empty", text);
}

/** Gives a function that says whether its arguments differ from those of its last call. */
export function changes(): (...key: unknown[]) => boolean {
  let last: unknown[] | undefined;
  return (...key) => {
    const changed = last?.length !== key.length || key.some((part, position) => part !== last?.[position]);
    last = key;
    return changed;
  };
}
