// The game's own notes, and what else happened, around the selected tick.

import { button, card, changes, el, fill } from "../dom";
import { floorIn, timeOf } from "../lookup";
import { clamp, type Panel, type Store } from "../store";
import { seconds } from "../words";

const IN_SIGHT = 7;

export function notesPanel(store: Store): Panel {
  const [tally, list, stale] = [el("span", "muted"), el("div"), changes()];
  const element = card("notes", "Notes", tally, list);
  return {
    element,
    show({ agent, frame }) {
      const { frames, values } = agent.notes;
      const [latest, earlier] = [floorIn(frames, frame), floorIn(frames, frame - 1)];
      if (!stale(agent, latest, earlier)) return;
      element.hidden = values.length === 0;
      tally.textContent = `${latest + 1} of ${values.length} so far`;
      // All those of the selected tick are shown, however many.
      const first = clamp(Math.min(latest - 3, earlier), 0, values.length - IN_SIGHT);
      fill(
        list,
        values.slice(first, Math.max(first + IN_SIGHT, latest + 2)).map((note, offset) => {
          const at = frames[first + offset] ?? 0;
          const line = button("", "Go to this tick", () => store.seek(at));
          line.className = `${note.kind} ${at > frame ? "later" : ""} ${at === frame ? "changed" : ""}`;
          fill(line, [
            el("span", "muted", seconds(timeOf(agent, at))),
            el("span", "text", note.kind === "warning" ? `⚠ ${note.text}` : note.text),
          ]);
          return line;
        }),
      );
    },
  };
}
