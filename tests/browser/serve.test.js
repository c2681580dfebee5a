import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { PHONE, PROGRAM, assertAccessible, assertFits, campaign, launch, visit } from "./support.js";

const { folder, run } = campaign();
const server = spawn(PROGRAM, ["serve", "--port", "0", "--no-pdf"], { cwd: folder });
const root = await new Promise((resolve, reject) => {
  let said = "";
  server.stderr.on("data", (more) => (said += more).match(/http:\/\/[\d.]+:\d+\//)?.forEach(resolve));
  server.on("exit", () => reject(new Error(said)));
});
const browser = await launch();
after(() => Promise.all([browser.close(), server.kill()]));

test("the generator page rolls, keeps, rerolls, renames and downloads", () =>
  visit(browser, root, "generators/roll.html", {}, async (page) => {
    await page.selectOption("#npc-archetype", "pirate");
    await page.fill("#seed", "heron");
    await page.click("#roll");
    await page.locator("#command", { hasText: "runescribe npc --archetype pirate -n 4 --seed heron" }).waitFor();
    const expected = JSON.parse(run("npc", "--archetype", "pirate", "-n", "4", "--seed", "heron", "--format", "json")).map((npc) => npc.name);
    assert.deepEqual(await page.locator(".card h2").allTextContents(), expected);

    const [first, second, third] = await page.locator(".card").all();
    await third.locator(".reroll").click();
    await third.locator("h2", { hasNotText: expected[2] }).waitFor();
    await second.locator(".rename").fill("Жанна <b>");
    await second.locator(".rename").press("Enter");
    await second.locator("h2", { hasText: "Жанна <b>" }).waitFor();
    await first.locator(".keep").check();
    await second.locator(".keep").check();
    await assertAccessible(page);

    await page.selectOption("#kind", "demon");
    await page.locator("#command", { hasText: "runescribe demon" }).waitFor();
    assert.equal(await page.locator(".card").count(), 6);
    for (const format of ["pdf", "toml"]) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click(`button[value=${format}]`)]);
      await download.saveAs(path.join(folder, `output/kept.${format}`));
    }
    assert.deepEqual(JSON.parse(run("sheet", "output/kept.toml", "--format", "json")).map((npc) => npc.name), [expected[0], "Жанна <b>"]);
    run("sheet", "output/kept.toml", "--layout", "roster", "-o", "output/again.pdf");
    assert(fs.readFileSync(path.join(folder, "output/kept.pdf")).equals(fs.readFileSync(path.join(folder, "output/again.pdf"))));
  }));

test("a bad value gets a message beside its field", () =>
  visit(browser, root, "generators/roll.html", PHONE, async (page) => {
    for (const [field, value, message] of [["#npc-age", "500", /120/], ["#npc-set", "STRR=12", /STR/], ["#count", "many", /200/]]) {
      await page.fill(field, value);
      await page.click("#roll");
      assert.match(await page.locator(`.field:has(${field}) #error`).textContent(), message);
      await page.fill(field, field === "#count" ? "1" : "");
    }
    await assertFits(page);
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
