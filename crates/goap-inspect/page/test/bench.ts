// Times the page on ten minutes of 60 Hz data with a decision on every tick, beside ten seconds of the same.

import { statSync } from "node:fs";
import { join } from "node:path";
import { cli, FIXTURES, launch, scratch, tick, visit } from "./harness";

/** Per frame: the milliseconds from an input until the page is laid out again, and until the next frame begins. */
const MEASURE = `async (input) => {
  const plot = document.querySelector(".run .plot"), box = plot.getBoundingClientRect();
  plot.setPointerCapture = () => {};
  const frame = () => new Promise(requestAnimationFrame), work = [], gaps = [];
  for (let step = 0; step < 40; step++) {
    await frame();
    let started;
    requestAnimationFrame(() => (started = performance.now()));
    if (input === "zoom") dispatchEvent(new KeyboardEvent("keydown", { key: step % 2 ? "0" : "+" }));
    else plot.dispatchEvent(new PointerEvent("pointerdown", { clientX: box.x + box.width * ((step * 0.618) % 1) }));
    await frame();
    document.body.getBoundingClientRect();
    work.push(performance.now() - started);
    await frame();
    gaps.push(performance.now() - started);
  }
  const at = (list, part) => list.sort((a, b) => a - b)[list.length * part].toFixed(1);
  return input + " " + at(work, 0.5) + " ms (95%: " + at(work, 0.95) + "), next frame in " + at(gaps, 0.5);
}`;

const browser = await launch();
for (const duration of [10, 600]) {
  const patch = { facts: { distance: { filter: { alpha: 0.25 } } } };
  const sensors = [{ fact: "distance", points: [[0, 5]], noise: { uniform: 2 } }];
  const scenario = {
    archetype: join(FIXTURES, "patrol-chase.goap.json"),
    duration,
    dt: 1 / 60,
    sensors,
    variants: { noisy: { patch } },
  };
  cli("simulate", scratch("long.scenario.json", JSON.stringify(scenario)), "--report", "long.html");
  await visit(browser, "long.html", async (page) => {
    await tick(page);
    const opened: number = await page.evaluate("Math.round(performance.now())");
    console.log(`${duration} s: ${(statSync(scratch("long.html")).size / 1e6).toFixed(1)} MB, opens in ${opened} ms`);
    for (const input of ["scrub", "zoom"]) console.log(" ", await page.evaluate(`(${MEASURE})("${input}")`));
  });
}
await browser.close();
