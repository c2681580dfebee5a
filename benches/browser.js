// Times search and the generator page in Chromium. Usage: RUNESCRIBE=path/to/runescribe node benches/browser.js

import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { PROGRAM, campaign, launch } from "../tests/browser/support.js";

/** Milliseconds from `act` until the element's children next change and are drawn. Runs in the page. */
async function untilDrawn([selector, control, value, event]) {
  const start = performance.now();
  const changed = new Promise((resolve) => new MutationObserver(resolve).observe(document.querySelector(selector), { childList: true }));
  Object.assign(document.querySelector(control), { value }).dispatchEvent(new Event(event, { bubbles: true }));
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return Math.round(performance.now() - start);
}

const browser = await launch();
for (const scale of [1, 10]) {
  const { folder } = campaign();
  const word = () => Math.floor(1e5 * Math.random() ** 4 + 5e4).toString(36);
  for (let number = 0; number < 1000 * scale; number++) {
    fs.writeFileSync(path.join(folder, `notes/${number}.md`), `sword ${Array.from({ length: 600 }, word).join(" ")}`);
  }
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--no-pdf"], { cwd: folder });
  const root = await new Promise((resolve) => server.stderr.on("data", (said) => String(said).match(/http:\/\/[\d.]+:\d+\//)?.forEach(resolve)));
  const page = await browser.newPage();
  await page.goto(`${root}generators/roll.html`);
  await page.locator(".card").first().waitFor();
  console.log(`${12 * scale} people on the generator page: ${await page.evaluate(untilDrawn, ["#results", "#count", String(12 * scale), "change"])} ms`);
  await page.click("#search_");
  for (const query of ["s", "sword"]) {
    console.log(`search for “${query}” in ${1000 * scale} pages: ${await page.evaluate(untilDrawn, ["dialog ul", "dialog input", query, "input"])} ms`);
  }
  await page.close();
  server.kill();
}
await browser.close();
