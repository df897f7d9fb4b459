// Moving through a recording by keys.

import { floorIn, markedFrames } from "./lookup";
import type { Store } from "./store";

/** Goes to the nearest of some frames in a direction. */
function jump(store: Store, frames: number[], direction: 1 | -1): void {
  const { frame } = store.view;
  const next = frames[direction > 0 ? floorIn(frames, frame) + 1 : floorIn(frames, frame - 1)];
  if (next !== undefined) store.seek(next);
}

export function jumpToMark(store: Store, direction: 1 | -1): void {
  jump(store, markedFrames(store.view.agent), direction);
}

export const HINT = "← → tick · Shift ×10 · , . decision · [ ] flap or loop · + − 0 zoom";

export function listenToKeys(current: () => Store | undefined): void {
  addEventListener("keydown", (event) => {
    const store = current();
    if (!store || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    const [{ frame, agent }, stride] = [store.view, event.shiftKey ? 10 : 1];
    const commands: Record<string, () => void> = {
      ArrowLeft: () => store.seek(frame - stride),
      ArrowRight: () => store.seek(frame + stride),
      Home: () => store.seek(0),
      End: () => store.follow(),
      ",": () => jump(store, agent.decisions.frames, -1),
      ".": () => jump(store, agent.decisions.frames, 1),
      "[": () => jumpToMark(store, -1),
      "]": () => jumpToMark(store, 1),
      "+": () => store.zoom(0.5),
      "=": () => store.zoom(0.5),
      "-": () => store.zoom(2),
      "0": () => store.zoom(Infinity),
    };
    const command = commands[event.key];
    if (command) event.preventDefault();
    command?.();
  });
}
