// Following a game that is still writing its recording.

import type { Report } from "./data";

const SHORTEST_PAUSE = 300;

/** Asks the server for news for as long as the page is open, and spends at most a fifth of the time on it. */
export async function poll(first: Report, show: (report: Report) => void): Promise<void> {
  let [report, pause] = [first, SHORTEST_PAUSE];
  while (report.live) {
    await new Promise((wake) => setTimeout(wake, pause));
    if (document.hidden) continue;
    const started = performance.now();
    const latest = await fetchNews(report, report.live.revision);
    if (latest !== report) show((report = latest));
    pause = Math.max(SHORTEST_PAUSE, 4 * (performance.now() - started));
  }
}

async function fetchNews(report: Report, revision: string): Promise<Report> {
  try {
    const response = await fetch(`data?have=${encodeURIComponent(revision)}`);
    return response.status === 204 ? report : ((await response.json()) as Report);
  } catch {
    return revision ? { ...report, live: { revision: "", problem: "the inspector's server does not answer" } } : report;
  }
}
