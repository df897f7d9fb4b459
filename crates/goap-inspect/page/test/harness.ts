// Runs the real goap-cli, and opens what it makes in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, type Browser, type Page } from "playwright-core";

export const PROGRAM = process.env.GOAP_CLI ?? "goap-cli";
export const FIXTURES = fileURLToPath(new URL("../../../../fixtures", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "goap-inspector-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function scratch(name: string, contents?: string): string {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export function cli(...words: string[]): void {
  execFileSync(PROGRAM, words, { cwd: folder, stdio: "pipe" });
}

/** The keys of a trace's lines that the tests read. */
export interface Line {
  run: number;
  agent: number;
  tick: number;
  event: string;
  to?: string | null;
  action?: string;
  writes?: { raw: number; stored?: number }[];
  winner?: string | null;
  margin?: number;
  momentum?: boolean;
  candidates?: { goal: string; score: number }[];
}

export function trace(name: string): Line[] {
  return readFileSync(scratch(name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Line);
}

export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((it) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(it, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "no Chromium was found: install it, or set CHROMIUM to its path");
  return chromium.launch({ executablePath });
}

/** Uses a page, which must log nothing, throw nothing and fetch nothing from elsewhere. */
export async function visit(browser: Browser, place: string, use: (page: Page) => Promise<void>): Promise<void> {
  const url = place.startsWith("http") ? place : pathToFileURL(scratch(place)).href;
  const [page, complaints] = [await browser.newPage({ viewport: { width: 1280, height: 800 } }), [] as string[]];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(complaints, []);
}

/** The text of each match, once the page has drawn what is pending. */
export async function texts(page: Page, selector: string): Promise<string[]> {
  await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
  return page.locator(selector).allTextContents();
}

export async function tick(page: Page): Promise<number> {
  return Number((await texts(page, "#tick"))[0]?.replace("tick ", ""));
}

/** Drags along a row of the timeline, to a fraction of its width. */
export async function scrub(page: Page, row: number, fraction: number): Promise<void> {
  await tick(page);
  const box = await page.locator(".run .plot").nth(row).boundingBox();
  assert(box);
  await page.mouse.move(box.x + 1, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * fraction, box.y + 20, { steps: 3 });
  await page.mouse.up();
}
