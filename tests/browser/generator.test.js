import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { PHONE, assertAccessible, assertFits, campaign, download, host, launch, names, until, visit } from "./support.js";

const { folder, run, read } = campaign({});
run("site", "--no-pdf");
const site = path.join(folder, "output/site");
const server = await host({ "/one/": site, "/two/": site });
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

const PAGE = "one/generators/roll.html";
const TOUCH = { ...PHONE, hasTouch: true, isMobile: true };
const rolled = (...words) => JSON.parse(run(...words, "--format", "json"));
const HERONS = rolled("npc", "-n", "4", "--seed", "heron");
const NAMES = HERONS.map(({ name }) => name);

const withHerons = (options, use) =>
  visit(browser, server.origin, `/${PAGE}#npc&n=4&seed=heron`, options, async (page) => {
    await until(() => names(page), NAMES);
    await use(page, await page.locator("#results .card").all());
  });
const keptNames = async (page) => (await page.check("[name=list][value=kept]"), names(page, "#kept"));
const saved = async (page) => JSON.parse(await download(page, "json"));
const isInSight = (page, selector) =>
  page.locator(selector).first().evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 2, Math.min(bottom, top + 40) - 2].every((y) => element.contains(document.elementFromPoint(left + 8, y)));
  });

test("the address holds the order, and the form follows Back and Forward", () =>
  withHerons({}, async (page) => {
    await page.selectOption("#edition", "elric");
    await page.waitForURL(/edition=elric/);
    await page.selectOption("#kind", "demon");
    await page.waitForURL(/#demon/);
    const [demons, address] = [await names(page), page.url()];
    const seed = new URLSearchParams(address).get("seed");
    assert.deepEqual(demons, rolled("demon", "-n", "4", "--edition", "elric", "--seed", seed).map(({ name }) => name));
    const form = () => Promise.all(["#kind", "#edition"].map((id) => page.inputValue(id)));
    await page.goBack();
    await page.goBack();
    await until(() => names(page), NAMES);
    assert.deepEqual(await form(), ["npc", "classic"]);
    await page.goForward();
    await page.goForward();
    await page.click(".brand");
    await page.goBack();
    await until(() => names(page), demons);
    assert.deepEqual(await form(), ["demon", "elric"]);
    await page.click("#roll");
    await page.waitForURL((url) => url.href !== address);
  }));

test("what is kept outlasts a reload, a link and Back, in the order that it was kept", () =>
  withHerons({}, async (page, cards) => {
    for (const at of [0, 2, 3]) await cards[at].locator(".keep").check();
    await page.reload();
    await until(() => page.locator("#results .keep:checked").count(), 3);
    await page.click(".brand");
    await page.goBack();
    await page.click("#roll");
    await page.waitForURL((url) => !url.hash.includes("heron"));
    await until(() => keptNames(page), [NAMES[0], NAMES[2], NAMES[3]]);
    assert.deepEqual(await saved(page), [HERONS[0], HERONS[2], HERONS[3]]);
    await page.goto(`${server.origin}/two/generators/roll.html`);
    assert.deepEqual(await keptNames(page), []);
  }));

test("a reroll spares what is kept, and anything can be undone", () =>
  withHerons({}, async (page, [first, second]) => {
    await first.locator(".keep").check();
    await first.locator(".reroll").click();
    await first.locator("h2", { hasNotText: NAMES[0] }).waitFor();
    assert.equal(await first.locator(".keep").isChecked(), false);
    await second.locator(".keep").check();
    await second.locator(".part").selectOption("name");
    await second.locator("h2", { hasNotText: NAMES[1] }).waitFor();
    const [, renamed] = await saved(page);
    assert.deepEqual({ ...renamed, name: NAMES[1], command: HERONS[1].command }, HERONS[1]);
    await page.reload();
    for (const card of [first, second]) await card.locator(".undo").click();
    await until(() => names(page), NAMES);
    await until(() => keptNames(page), NAMES.slice(0, 2));
    await page.locator("#kept .keep").first().click();
    await until(() => keptNames(page), [NAMES[1]]);
    await page.locator("#messages button").click();
    await until(() => keptNames(page), NAMES.slice(0, 2));
  }));

test("leaving a field rolls nothing, and a name typed just before Download is in the file", () =>
  withHerons({}, async (page, [first, second]) => {
    await page.fill("#npc-age", "40");
    await first.locator(".keep").check();
    await second.locator(".rename").pressSequentially("Жанна <b>");
    assert.deepEqual((await saved(page)).map(({ name }) => name), NAMES.with(1, "Жанна <b>"));
    await until(() => names(page), NAMES.with(1, "Жанна <b>"));
    await download(page, "pdf");
    await page.keyboard.press("Escape");
    await second.locator(".rename").fill("漢");
    await download(page, "pdf");
    const warning = await page.locator("#download-messages .alarm").textContent();
    assert(warning.includes("漢") && !warning.includes("--"), warning);
  }));

test("an occupation of the GM's own can be typed, and only the edition's are suggested", () =>
  visit(browser, server.origin, `/${PAGE}#npc&edition=elric`, {}, async (page) => {
    await page.locator(".card .block").first().waitFor();
    const suggested = await page.locator("#npc-occupation-choices option:enabled").evaluateAll((options) => options.map(({ value }) => value));
    assert(suggested.includes("Troubadour") && !suggested.includes("Warrior"), String(suggested));
    await page.fill("#npc-occupation", "custom:Falconer");
    await page.click("#roll");
    await page.locator(".card .about", { hasText: /^Falconer of/ }).first().waitFor();
  }));

test("a pack can be renamed", () =>
  visit(browser, server.origin, `/${PAGE}#creature&creature=wolf&pack&seed=1`, {}, async (page) => {
    await page.locator(".rename").fill("Red Fangs");
    await page.locator(".card header", { hasText: /Red Fangs × \d+\s+Wolf/ }).waitFor();
    assert.match(String(await download(page, "text")), /^Red Fangs × \d+/);
  }));

test("the player's view hides secrets on cards and in downloads, and stays in the address", () =>
  withHerons({}, async (page) => {
    const secrets = HERONS.flatMap(({ secret, motive }) => [secret, motive].map((text) => text.match(/[\w ]{12,}/)[0]));
    const held = (text) => secrets.filter((secret) => text.includes(secret));
    assert.equal(held(await page.locator("#results").textContent()).length, 8);
        await page.locator(".keep").first().check();
    await page.click("#roll");
    await page.waitForURL((url) => !url.hash.includes("heron"));
    await page.check("[name=view][value=player]");
    for (const step of [() => page.goBack(), () => page.reload()]) {
      await step();
      await until(() => Promise.all([names(page), names(page, "#kept")]), [NAMES, NAMES.slice(0, 1)]);
      assert.deepEqual(held(await page.locator("main").textContent()), []);
      assert.doesNotMatch(await page.locator("main").innerText(), /heron/);
    }
    for (const format of ["md", "html", "csv"]) assert.deepEqual(held(String(await download(page, format))), []);
    await download(page, "toml");
    assert.match(await page.locator("#download-messages .alarm").textContent(), /keeps its secrets/);
  }));

test("two tabs share what is kept, and neither loses the other's", () =>
  withHerons({}, async (page, [first]) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.locator(".keep").nth(1).check();
    await first.locator(".keep").check();
    await until(() => keptNames(other), [NAMES[1], NAMES[0]]);
    await other.locator("#kept .rename").last().fill("Ahes");
    await until(() => names(page), NAMES.with(0, "Ahes"));
    await first.locator(".part").selectOption("gear");
    await first.locator(".undo").waitFor();
    for (const tab of [page, other]) await until(() => keptNames(tab), [NAMES[1], "Ahes"]);
  }));

for (const [state, spoil] of Object.entries({
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }),
})) {
  test(`with storage ${state}, the page says so, and what is kept can still be downloaded`, () =>
    withHerons(PHONE, async (page, cards) => {
      await page.addInitScript(spoil);
      await page.reload();
      await cards[3].locator(".keep").check();
      await until(() => isInSight(page, "#unstored"), true);
      await assertAccessible(page);
      await until(() => keptNames(page), [NAMES[3]]);
      assert.deepEqual(await saved(page), [HERONS[3]]);
      const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
      assert.equal(dialog.type(), "beforeunload");
      await dialog.accept();
    }));
}

test("a kept card that cannot be read stays, and spoils no other", () =>
  withHerons({}, async (page, [first]) => {
    await first.locator(".keep").check();
    await page.evaluate(() => localStorage.setItem("runescribe-kept /one/ 9", JSON.stringify({ id: "9", saved: "format = 99\n[[thing]]" })));
    await page.reload();
    await until(() => keptNames(page), [NAMES[0]]);
    assert.match(await page.locator("#kept .shown").last().textContent(), /cannot be shown.*format 99/);
  }));

test("saved files of every format open, by the button or by a drop", () =>
  withHerons({}, async (page) => {
    const old = path.resolve("tests/format-1/every-kind.toml");
    await page.setInputFiles("#file", old);
    await page.locator("#kept .block").first().waitFor();
    assert.deepEqual(await saved(page), rolled("sheet", old));
    const before = await page.locator("#kept .card").count();
    run("npc", "--sorcerer=4", "--name", "Theleb", "--seed", "1", "-o", "output/theleb.json");
    const drop = (name, text) =>
      page.evaluate(([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }, [name, text]);
    await drop("slip.toml", "name = 'A'\nkind = 'npcc'");
    assert.match(await page.locator("#messages .alarm").first().textContent(), /slip\.toml, line \d.*npcc/);
    await drop("sheet.pdf", "%PDF");
    await page.locator("#messages", { hasText: "not a saved file" }).waitFor();
    await drop("theleb.json", String(read("output/theleb.json")));
    await until(() => page.locator("#kept .card").count(), before + 1);

    await page.selectOption("#kind", "demon");
    await page.waitForURL(/#demon/);
    await page.selectOption("#demon-summoner", { label: "Theleb" });
    await page.fill("#seed", "moth");
    await page.click("#roll");
    await page.waitForURL(/seed=moth/);
    const bound = rolled("demon", "-n", "4", "--summoner", "output/theleb.json", "--seed", "moth");
    assert.deepEqual(await saved(page), bound.map((demon) => ({ ...demon, command: "" })));
  }));

test("cards that an earlier release kept open whole", () =>
  withHerons({}, async (page) => {
    const stored = JSON.parse(fs.readFileSync("tests/browser/kept-1.json", "utf8"));
    await page.evaluate((stored) => Object.entries(stored).forEach(([key, card]) => localStorage.setItem(key, JSON.stringify(card))), stored);
    await page.reload();
    await until(async () => (await keptNames(page)).length, 2);
    const [person, potion] = await saved(page);
    assert.deepEqual([person.name, person.kind, potion.kind], ["Ahes", "npc", "potion"]);
    assert(Object.values(stored)[0].saved.includes(person.secret));
  }));

test("on a phone, results and messages are in sight, in plain words whose advice works", () =>
  withHerons(TOUCH, async (page) => {
    assert(await isInSight(page, ".card h2"));
    await assertFits(page);
    await assertAccessible(page);
    await page.tap("#options summary");
    for (const [field, value, message, mended] of [
      ["#npc-age", "500", /120/, ""],
      ["#npc-age", "old", /not a number/, ""],
      ["#n", "many", /1 to 1,000/, "2"],
      ["#npc-set", "strong", /as in STR=18\.$/, "STR=18"],
    ]) {
      await page.fill(field, value);
      await page.tap("#options > button");
      await page.locator(`${field}[aria-invalid]`).waitFor();
      await page.locator("#error", { hasText: message }).waitFor();
      assert.doesNotMatch(await page.locator("#error").textContent(), /--|runescribe|`/);
      assert(await isInSight(page, "#error"), value);
      await page.fill(field, mended);
    }
    await assertFits(page);
    await assertAccessible(page);
    await page.tap("#options > button");
    await page.waitForURL(/set=STR=18/);
    await until(() => isInSight(page, ".card h2"), true);

    await page.evaluate(() => (Math.random = () => 0));
    const dice = page.locator(".card .dice", { hasText: /^\d+D\d+\+\d$/ }).first();
    await dice.tap();
    const [, count, added] = (await dice.textContent()).match(/(\d+)D\d+\+(\d)/);
    assert.equal(await page.locator(".card output").textContent(), String(Number(count) + Number(added)));
    await page.tap("#download");
    await assertFits(page);
    await assertAccessible(page);
  }));

test("a thousand can be asked for as people write it", () =>
  visit(browser, server.origin, `/${PAGE}#treasure&n=1&value=1,000`, {}, async (page) => {
    await page.getByText("worth 1,000 GB").waitFor();
    await page.fill("#n", "1,000");
    await page.click("#roll");
    await until(() => page.locator("#results .block").count(), 1000);
  }));

test("an address with a slip says what it is", () =>
  visit(browser, server.origin, `/${PAGE}#npc&natoin=org`, PHONE, async (page) => {
    await page.locator("#error", { hasText: "Did you mean nation?" }).waitFor();
    await page.goto(`${server.origin}/${PAGE}#npc&nation=Lormir`);
    await page.locator("#error", { hasText: "Did you mean Lormyr?" }).waitFor();
  }));

test("a reader of the rules loads no engine, and the first roll needs 2.5 MB and no fonts for print", async () => {
  server.sent.length = 0;
  await visit(browser, server.origin, "/one/classic/combat.html", {}, (page) => page.locator(".dice").first().click());
  assert.deepEqual(server.sent.filter(({ url }) => url.includes("engine/")), []);
  server.sent.length = 0;
  await withHerons({}, async (page) => {
    await download(page, "csv");
    assert.deepEqual(server.sent.filter(({ url }) => url.includes("fonts.js")), []);
    const bytes = server.sent.reduce((sum, { bytes }) => sum + bytes, 0);
    assert(bytes <= 2_500_000, `${bytes} bytes`);
  });
});
