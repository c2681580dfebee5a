// Times search and the generator page in Chromium. Usage: RUNESCRIBE=path/to/runescribe node benches/browser.js

import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { PROGRAM, campaign, download, launch } from "../tests/browser/support.js";

/** Milliseconds from `act` until the element's children next change and are drawn. Runs in the page. */
async function untilDrawn([selector, control, value, event]) {
  const start = performance.now();
  const changed = new Promise((resolve) => new MutationObserver(resolve).observe(document.querySelector(selector), { childList: true }));
    if (value) document.querySelector(control).value = value;
  document.querySelector(control).dispatchEvent(new Event(event, { bubbles: true, cancelable: true }));
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return Math.round(performance.now() - start);
}

/** Notes when the first card is drawn, and the longest task. Runs in the page. */
function watch() {
  window.longest = 0;
  new PerformanceObserver((tasks) => (window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration)))).observe({ type: "longtask" });
  window.firstRoll = new Promise((resolve) => addEventListener("runescribe-rolled", () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));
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
  await page.addInitScript(watch);
  await page.goto(`${root}generators/roll.html#npc&n=${12 * scale}`);
  await page.locator(".card .block").first().waitFor();
  console.log(`the first ${12 * scale} people, from opening the page: ${Math.round(await page.evaluate(() => window.firstRoll))} ms`);
  const later = [];
  while (later.length < 9) later.push(await page.evaluate(untilDrawn, ["#results", "#order", "", "submit"]));
  console.log(`${12 * scale} more, the median of 9: ${later.sort((a, b) => a - b)[4]} ms`);
  for (const format of ["pdf", "pdf", "json"]) {
    const start = performance.now();
    await download(page, format, format === "pdf" ? { layout: "sheet" } : {});
    console.log(`${12 * scale} sheets as ${format}: ${Math.round(performance.now() - start)} ms`);
  }
  console.log(`the longest that the page was busy: ${Math.round(await page.evaluate(() => window.longest))} ms`);
  await page.click("#search_");
  for (const query of ["s", "sword"]) {
    console.log(`search for “${query}” in ${1000 * scale} pages: ${await page.evaluate(untilDrawn, [".search ul", ".search input", query, "input"])} ms`);
  }
  await page.close();
  server.kill();
}
await browser.close();
