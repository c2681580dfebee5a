import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";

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

/** A new folder that holds the starter campaign, or else `files`. */
export function campaign(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "runescribe-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  const run = (...words) => execFileSync(PROGRAM, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
    const write = (name, text) => (fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true }), fs.writeFileSync(path.join(folder, name), text));
  if (files) Object.entries(files).forEach(([name, text]) => write(name, text));
  else run("init");
  return { folder, run, write, read: (name) => fs.readFileSync(path.join(folder, name)) };
}

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** A plain host, which compresses nothing, for sites by their paths. It notes what it sends and lacks, and can be unplugged. */
export async function host(sites) {
  const server = http.createServer(({ url }, response) => {
    const [start, site] = Object.entries(sites).find(([start]) => url.startsWith(start)) ?? [];
    const file = site && path.join(site, url.slice(start.length).replace(/(^|\/)$/, "$1index.html"));
    if (hosted.isDown) return response.destroy();
    if (!file || !fs.existsSync(file)) return hosted.missed.push(url), response.writeHead(404).end("Gone");
    hosted.sent.push({ url, bytes: fs.statSync(file).size });
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hosted = { origin: `http://127.0.0.1:${server.address().port}`, sent: [], missed: [], isDown: false, close: () => (server.closeAllConnections(), server.close()) };
  return hosted;
}

/** Waits until `look` gives `expected`. */
export async function until(look, expected, patience = 15_000) {
  for (const end = Date.now() + patience; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 25))) {
    if (isDeepStrictEqual(await look(), expected)) return;
  }
  assert.deepEqual(await look(), expected);
}

export const names = (page, list = "#results") => page.locator(`${list} .card header h2`).allTextContents();

/** The bytes of what the page shows, as a download. */
export async function download(page, format, choices = {}) {
  if (!(await page.locator("#downloading").isVisible())) await page.click("#download");
  await page.selectOption("#format", format);
  for (const [name, value] of Object.entries(choices)) {
    await (typeof value === "boolean" ? page.setChecked(`[name=${name}]`, value) : page.selectOption(`#${name}`, value));
  }
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  return fs.readFileSync(await file.path());
}

/** Calls `use` with a page, and fails on any error in it or any request outside `root`. Nothing is stored for use offline. */
export async function visit(browser, root, file, options, use) {
  const context = await browser.newContext({ serviceWorkers: "block", ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error"  && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => [root, "blob:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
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
