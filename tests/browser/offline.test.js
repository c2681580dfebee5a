import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { campaign, download, host, launch, names, until } from "./support.js";

const { folder, run, write } = campaign({ "runescribe.toml": "content = '.'", "Plot.md": "The duke did it.", "News.md": "Old news." });
run("site", "--no-pdf");
const site = path.join(folder, "output/site");
const server = await host({ "/rules/": site });
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));
const root = `${server.origin}/rules/`;

/** The paths of what the browser has stored. */
const stored = (page) =>
  page.evaluate(async (root) => (await (await caches.open(`runescribe ${root}`)).keys()).map(({ url }) => url.slice(root.length)).sort(), root);
const built = () =>
  fs.readdirSync(site, { recursive: true }).filter((file) => /\.\w+$/.test(file) && !/^\.|^service-worker|^engine.disk/.test(file)).sort();

async function afterOneVisit(file, expected, use) {
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    await page.goto(root + file);
    await until(() => stored(page), expected);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await use(page);
  } finally {
    server.isDown = false;
    await context.close();
  }
}

test("after one visit to the rules they can be read and searched with no network, and the site can be installed", () =>
  afterOneVisit("classic/combat.html", built().filter((file) => !file.startsWith("engine/")), async (page) => {
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
    assert.equal(JSON.parse((await session.send("Page.getAppManifest")).data).display, "standalone");
    server.isDown = true;
    await page.goto(root);
    await page.click("#search_");
    await page.fill("dialog input", "duke");
    await page.locator("dialog a", { hasText: "Plot" }).click();
    await page.locator("main", { hasText: "The duke did it." }).waitFor();
    await page.goto(`${root}generators/roll.html`);
    await page.locator("#error", { hasText: "network" }).waitFor();
    server.isDown = false;
    await page.click("#roll");
    await page.locator(".card .block").first().waitFor();
  }));

test("after one visit to the generators they roll and print with no network, and the next brings a newer build", () =>
  afterOneVisit("generators/roll.html", built(), async (page) => {
    server.isDown = true;
    await page.goto(`${root}campaign/plot.html`);
    await page.goto(`${root}generators/roll.html#npc&n=2&seed=1`);
    await page.locator(".keep").first().check();
    assert.equal(String((await download(page, "pdf")).subarray(0, 5)), "%PDF-");
    const [first] = await names(page);

    write("Plot.md", "The duke did it. #secret");
    write("News.md", "New news.");
    write("rules.toml", "[look]\nrows = ['Green all over.']");
    run("site", "--no-pdf");
    server.isDown = false;
    await page.goto(`${root}campaign/news.html`);
    assert.match(await page.locator("main").textContent(), /New news/);
    assert(!built().includes("campaign/plot.html"));
    await until(() => stored(page), built());
    await page.waitForFunction(() => navigator.serviceWorker.getRegistration().then(({ installing, waiting }) => !installing && !waiting));

    server.isDown = true;
    const everything = await page.evaluate(async (root) => {
      const copies = await (await caches.open(`runescribe ${root}`)).matchAll();
      return (await Promise.all(copies.map((copy) => copy.text()))).filter((text) => text.includes("duke did it")).length;
    }, root);
    assert.equal(everything, 0);
    await page.goto(`${root}generators/roll.html#npc&n=1&seed=9`);
    await page.getByText("Green all over.").waitFor();
    await until(() => names(page, "#kept"), [first]);
  }));
