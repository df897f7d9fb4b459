import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { cli, FIXTURES, launch, PROGRAM, scratch, scrub, texts, tick, trace, visit, type Line } from "./harness";

const [SCENARIO, ARCHETYPE] = [join(FIXTURES, "patrol-chase.scenario.json"), join(FIXTURES, "patrol-chase.goap.json")];
const VARIANTS = ["no_layers", "momentum", "filter", "latch"];

const browser = await launch();
after(() => browser.close());
cli("simulate", SCENARIO, "--report", "chase.html", "--trace", "chase.jsonl", "--verbosity", "full");
const lines = trace("chase.jsonl");
const recording = readFileSync(scratch("chase.jsonl"), "utf8");

function latest(run: number, at: number, event: string): Line {
  const line = lines.findLast((it) => it.run === run && it.tick <= at && it.event === event);
  assert(line);
  return line;
}

async function assertNumber(page: Page, selector: string, expected: number | undefined): Promise<void> {
  const [text] = await texts(page, selector);
  assert(Math.abs(parseFloat(text?.replace("−", "-") ?? "") - (expected ?? NaN)) < 0.0006, `${text} for ${expected}`);
}

function report(name: string, scenario: object): string {
  cli("simulate", scratch(`${name}.scenario.json`, JSON.stringify(scenario)), "--report", `${name}.html`);
  return `${name}.html`;
}

void test("every panel agrees with the trace, in every variant", () =>
  visit(browser, "chase.html", async (page) => {
    assert.deepEqual(await texts(page, ".run .name"), VARIANTS);
    for (const [run, at] of [
      [0, 33],
      [0, 77],
      [1, 58],
      [2, 102],
      [2, 130],
      [3, 20],
      [3, 120],
    ] as const) {
      await scrub(page, run, at / 139);
      assert.equal(await tick(page), at);
      const [write, decided] = [latest(run, at, "wrote").writes?.[0], latest(run, at, "decided")];
      const [goal, action] = [latest(run, at, "goal_changed").to, latest(run, at, "action_started").action];
      assert.deepEqual(await texts(page, "#plan .active, #plan .running .step"), [goal, action]);
      assert.deepEqual(await texts(page, "#graph .lit:is(.goal, .action) text"), [`1. ${action}`, goal]);
      assert.deepEqual(await texts(page, "#world .changed .fact"), ["distance"]);
      assert.deepEqual(
        await texts(page, "#decision .candidate .name"),
        decided.candidates?.map((it) => it.goal),
      );
      assert.deepEqual(await texts(page, "#history [aria-selected=true] > :nth-child(2)"), [String(decided.tick)]);
      await assertNumber(page, "#world .changed .value", write?.stored ?? write?.raw);
      await assertNumber(page, "#derived .readout", write?.stored ?? write?.raw);
      await assertNumber(page, `#scores .inline:has-text("${goal}") .readout`, decided.candidates?.[0]?.score);
    }
    assert.deepEqual(await texts(page, "#derived .inline .readout"), ["true"]);
    assert.deepEqual(await texts(page, "#decision .absent .verdict"), ["does not apply"]);
  }));

void test("keys move by ticks, decisions and flaps, and zoom", () =>
  visit(browser, "chase.html", async (page) => {
    const starts = lines.filter((it) => it.run === 0 && it.event === "action_started").map((it) => it.tick);
    const presses = [
      ["End", 139],
      ["Shift+ArrowLeft", 129],
      ["ArrowRight", 130],
      [",", 129],
      ["Home", 0],
      ["ArrowLeft", 0],
      ["]", starts[2]],
      ["]", starts[3]],
      ["[", starts[2]],
    ] as const;
    for (const [key, expected] of presses) {
      await page.keyboard.press(key);
      assert.equal(await tick(page), expected, key);
    }
    assert.deepEqual(await texts(page, "#plan .tag"), ["▼ flap"]);
    for (const key of ["Home", "+"]) await page.keyboard.press(key);
    await scrub(page, 0, 60 / 139);
    assert.equal(await tick(page), 30);
  }));

void test("each loop is marked, named and reached by a key", () => {
  const archetype = {
    facts: { open: { type: "bool" } },
    actions: { push: { effects: { open: true } }, pull: { effects: { open: false } } },
    goals: { air: { wants: { open: true } }, warmth: { wants: { open: false } } },
  };
  return visit(browser, report("door", { archetype, duration: 5 }), async (page) => {
    assert.equal(await tick(page), 20);
    assert.deepEqual(await texts(page, ".run .alarm"), ["0 flaps, 2 loops"]);
    assert.deepEqual(await texts(page, "#notes .changed .text"), [
      "⚠ a loop: air, warmth took turns, and changed nothing",
    ]);
    const marks = await page.evaluate(`{
      const canvas = document.querySelector(".run canvas"), copy = new OffscreenCanvas(canvas.width, 1).getContext("2d");
      copy.drawImage(canvas, 0, -2);
      const inked = copy.getImageData(0, 0, canvas.width, 1).data.filter((_, place) => place % 4 === 3);
      inked.filter((alpha, x) => alpha && !inked[x - 1]).length;
    }`);
    assert.equal(marks, 2);
    await page.keyboard.press("]");
    assert.equal(await tick(page), 40);
  });
});

void test("a hold is explained in words for as long as it lasts", () => {
  const archetype = {
    facts: { bell: { type: "bool" }, slept: { type: "bool" }, up: { type: "bool" } },
    actions: { "<b>nap": { effects: { slept: true }, interruptible: false }, rise: { effects: { up: true } } },
    goals: { rest: { wants: { slept: true }, score: 0.2 }, wake: { when: { bell: true }, wants: { up: true } } },
  };
  const events = [{ at: 0.5, set: { bell: true } }];
  return visit(browser, report("nap", { archetype, duration: 2, events }), async (page) => {
    const reason = '"<b>nap" is not interruptible, and goes on until it ends.';
    for (const [at, reasons] of [
      [4, []],
      [5, [reason]],
      [9, [reason]],
      [10, []],
    ] as const) {
      await scrub(page, 0, at / 19);
      assert.deepEqual(await texts(page, "#decision .reasons li"), reasons, `tick ${at}`);
    }
    assert.deepEqual((await texts(page, "#history .ruling")).slice(0, 3), ["adopted", "held†", "adopted"]);
  });
});

void test("a starred row of the history opens the explanation of momentum", () =>
  visit(browser, "chase.html", async (page) => {
    const starred = lines.find((it) => it.momentum);
    assert(starred);
    await scrub(page, 1, (starred.tick - 1) / 139);
    await tick(page);
    await page.locator("#history .rows .row", { hasText: "*" }).first().click();
    assert.equal(await tick(page), starred.tick);
    await assertNumber(page, "#history [aria-selected=true] > :nth-child(5)", starred.margin);
    assert.match(
      (await texts(page, "#decision .summary")).join(),
      /^patrol wins by momentum, though chase scores more/,
    );
  }));

void test("both themes paint the timeline, and a laptop needs no sideways scrolling", () =>
  visit(browser, "chase.html", async (page) => {
    const pixel = async (): Promise<string> => {
      await tick(page);
      return page.evaluate(`{
        const copy = new OffscreenCanvas(4, 16).getContext("2d");
        copy.drawImage(document.querySelector(".run canvas"), 0, 0);
        copy.getImageData(2, 14, 1, 1).data.join();
      }`);
    };
    assert.equal(await pixel(), "0,103,165,255");
    await page.click("#theme");
    assert.equal(await pixel(), "36,121,194,255");
    await page.setViewportSize({ width: 1024, height: 640 });
    await tick(page);
    assert(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  }));

void test("a crowd's picker sorts by flaps, and says what was left out", () => {
  const sensors = [{ fact: "distance", points: [[0, 5]], noise: { uniform: 1 } }];
  return visit(browser, report("crowd", { archetype: ARCHETYPE, duration: 2, agents: 120, sensors }), async (page) => {
    const options = await texts(page, "#agents option");
    const flaps = options.map((it) => Number(/(\d+) flap/.exec(it)?.[1]));
    assert.deepEqual(
      flaps,
      flaps.toSorted((a, b) => b - a),
    );
    assert.match(
      (await texts(page, "#notices")).join(),
      /Of its 120 agents, the page holds the 100 that flap or loop most/,
    );
    await page.selectOption("#agents", { index: 99 });
    assert((await texts(page, ".run button")).join().startsWith(options[99]?.replace(" · ", "") ?? "?"));
  });
});

void test("names show as typed", async () => {
  for (const name of ["</script><b>", 'a"]-->b <!--<script>', "__proto__"]) {
    const archetype = {
      facts: { [name]: { type: "bool" } },
      actions: { [name]: { effects: { [name]: true } } },
      goals: { [name]: { wants: { [name]: true } } },
    };
    await visit(browser, report("names", { archetype, duration: 2, variants: { [name]: {} } }), async (page) => {
      const places = ".run .name, #plan .active, #plan .step, #world .fact, #decision .summary b, #graph .goal text";
      assert.deepEqual(await texts(page, places), Array(6).fill(name));
    });
  }
});

void test("a recording that is cut off, or holds only events, says so", async () => {
  cli("inspect", scratch("cut.jsonl", recording.slice(0, 20_000)));
  await visit(browser, "cut.html", async (page) => assert.match((await texts(page, "#notices")).join(), /cut off/));
  cli("simulate", SCENARIO, "--trace", "events.jsonl");
  cli("inspect", "events.jsonl");
  await visit(browser, "events.html", async (page) => {
    await scrub(page, 1, 0.99);
    assert.deepEqual([await tick(page), await texts(page, "#plan .active")], [139, ["chase"]]);
    assert.match((await texts(page, "#world")).join(), /“events” verbosity/);
  });
});

void test("a followed recording appears, grows and starts afresh", async () => {
  const upTo = (at: number): number => recording.indexOf(`{"run":0,"agent":0,"tick":${at + 1},`) + 10;
  const server = spawn(PROGRAM, ["inspect", "--follow", scratch("live.jsonl")], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    await visit(browser, String(await once(server.stdout, "data")).trim(), async (page) => {
      const reaches = (at: number): Promise<void> => page.locator(`#tick:text-is("tick ${at}")`).waitFor();
      assert.match((await texts(page, ".blank")).join(), /Waiting for the game/);
      scratch("live.jsonl", recording.slice(0, upTo(20)));
      await reaches(20);
      await page.keyboard.press("ArrowLeft");
      const before = (await texts(page, ".run .counts")).join();
      appendFileSync(scratch("live.jsonl"), recording.slice(upTo(20), upTo(60)));
      await page.locator(".run .counts", { hasNotText: before }).waitFor();
      assert.equal(await tick(page), 19);
      await page.click("#live");
      await reaches(60);
      scratch("live.jsonl", recording.slice(0, upTo(5)));
      await reaches(5);
    });
  } finally {
    server.kill();
  }
});
