import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PROGRAM = path.resolve(process.env.RUNESCRIBE ?? "target/debug/runescribe");
export const PHONE = { viewport: { width: 360, height: 740 } };

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert(executablePath, "put chromium on PATH, or set CHROMIUM");
  return chromium.launch({ executablePath });
}

/** A new folder that holds the starter campaign. */
export function campaign() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "runescribe-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  const run = (...words) => execFileSync(PROGRAM, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  run("init");
  return { folder, run };
}

/** Calls `use` with a page, and fails on any error in it or any request outside `root`. */
export async function visit(browser, root, file, options, use) {
  const context = await browser.newContext(options);
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && !message.text().includes("status of 422") && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(root) || faults.push(request.url()));
  try {
    await page.goto(root + file);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  // Preloading would fetch the style sheet, which a page on disk may not do.
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${page.url()}: ${id}: ${nodes[0].html.slice(0, 200)}`), []);
}

export async function assertFits(page) {
  await page.evaluate(() => document.fonts.ready);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth), 0, `${page.url()} scrolls sideways`);
}
