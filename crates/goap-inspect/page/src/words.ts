// Numbers and the recording's keywords, as the page says them.

import type { Agent, Counts, Run, Value } from "./data";

export function number(value: number): string {
  return Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(Math.abs(value) < 1000 ? 4 : 7)));
}

export function score(value: number): string {
  const size = Math.abs(value);
  return (size >= 1e5 || (size > 0 && size < 0.0005) ? value.toExponential(1) : value.toFixed(3)).replace("-", "−");
}

export function signed(value: number): string {
  return (value > 0 ? "+" : "") + score(value);
}

export function seconds(time: number): string {
  return `${time.toFixed(2)} s`;
}

export function value(it: Value | undefined): string {
  if (it === undefined) return "unknown";
  return typeof it === "number" ? number(it) : String(it);
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? one : many}`;
}

/** Loops are rare, so they are named only where there are some. */
export function flapsAndLoops({ flaps, loops }: Counts): string {
  return count(flaps, "flap") + (loops ? `, ${count(loops, "loop")}` : "");
}

export function agentName(agent: Agent): string {
  return agent.name === null ? `Agent ${agent.number}` : `${agent.number}: ${agent.name}`;
}

export function runName(run: Run, agent: Agent): string {
  return run.variant ?? agentName(agent);
}

/** Why a panel has no facts or decisions to show. */
export function noDetail(agent: Agent): string {
  return agent.detail_from === null
    ? "This was recorded at “events” verbosity, which leaves facts and decisions out."
    : "Facts and decisions from this early did not fit in the page.";
}

export function noDecisions(agent: Agent): string {
  if (agent.mirror) return "A mirror does not see decisions.";
  return agent.detail_from === 0 ? "No decision has been recorded yet." : noDetail(agent);
}
