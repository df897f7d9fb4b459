import type { Report } from "./data";
import { cached } from "./lookup";

/** Each goal's place in the palette, which is the same in every variant and panel. */
export const goalPositions = cached((report: Report): Map<string, number> => {
  const names = new Set(Object.values(report.archetypes).flatMap((it) => it.goals.map((goal) => goal.name)));
  return new Map([...names].map((name, position) => [name, position]));
});
