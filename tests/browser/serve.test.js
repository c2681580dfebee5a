import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { PROGRAM, campaign, download, launch, names, visit } from "./support.js";

const { folder, write } = campaign();
const server = spawn(PROGRAM, ["serve", "--port", "0", "--no-pdf"], { cwd: folder });
const root = await new Promise((resolve, reject) => {
  let said = "";
  server.stderr.on("data", (more) => (said += more).match(/http:\/\/[\d.]+:\d+\//)?.forEach(resolve));
  server.on("exit", () => reject(new Error(said)));
});
const browser = await launch();
after(() => Promise.all([browser.close(), server.kill()]));

test("the generator page follows a change to the house rules, and loses nothing by it", () =>
  visit(browser, root, "generators/roll.html#npc&n=2&seed=heron", { serviceWorkers: "allow" }, async (page) => {
    await page.locator(".keep").first().check();
    const [first] = await names(page);
    const before = await page.locator("#results .prose").first().textContent();
    write("looks.toml", "[look]\nrows = ['Green all over.']\n[[nation.rows]]\nname = 'Ys'\nlike = 'Vilmir'");
    await page.locator("#results .card:last-child", { hasText: "Green all over." }).waitFor();
    assert.equal(await page.locator("#npc-nation option[value=Ys]").count(), 1);
    assert.deepEqual([(await names(page))[0], await page.locator("#results .prose").first().textContent()], [first, before]);
    const text = String(await download(page, "md"));
    assert(text.includes("Green all over.") && text.includes(before.split(/[,.]/)[0]), text);
    assert.equal(await page.evaluate(() => navigator.serviceWorker.getRegistrations().then((all) => all.length)), 0);
  }));

test("a change reloads the page, and a failed build is shown in it", () =>
  visit(browser, root, "campaign/notes/welcome.html", {}, async (page) => {
    const note = path.join(folder, "notes/Welcome.md");
    fs.writeFileSync(note, "Never closed %%");
    assert.match(await page.locator("#build-error").textContent(), /Welcome\.md:1/);
    fs.writeFileSync(note, "All mended.");
    await page.getByText("All mended.").waitFor();
    assert.equal(await page.locator("#build-error").count(), 0);
  }));
