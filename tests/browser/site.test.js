import assert from "node:assert/strict";

import fs from "node:fs";

import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PHONE, assertAccessible, assertFits, campaign, host, launch, until, visit } from "./support.js";

const { folder, run, write } = campaign();
["a.png", "b.png"].forEach((name) => fs.copyFileSync("docs/pages.png", path.join(folder, name)));
fs.writeFileSync(path.join(folder, "notes/Maps.md"), "![The coast](a.png)\n![The city](b.png)");
const WRITTEN = ["2D6+6", "17+1D6", "300+5D100", "100 × 1D100", "-1D6", "1D20 × 1.5", "1D8+1−1D4", "d%"];
const BRACKETED = { "(1D6+1)x10": [20, 70], "(2D6-1)/2": [1, 6], "4d6kh3": [3, 18], "3d20kl+1": [2, 21], "10-1D5/2": [7, 9] };
WRITTEN.push(...Object.keys(BRACKETED));
fs.writeFileSync(path.join(folder, "notes/Dice.md"), WRITTEN.map((dice) => `Take ${dice} of them.`).join("\n\n"));
write("notes/Weather.md", "# Weather\n\n## Sky\n\n| 1D2 | Sky |\n|-|-|\n| 1 | Clear |\n| 2 | Rain of {@Things} |\n\n## Things\n\n| 1D2 | Thing |\n|-|-|\n| 1-2 | frogs |");
run("site");
run("prep", "gm/the-drowned-bell.toml", "-o", "output/evening.html");
run("odds", "3D6", "-o", "output/odds.html");
const site = path.join(folder, "output/site");

const server = await host({ "/some/path/": site });
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

const [onDisk, hosted] = [`${pathToFileURL(site)}/`, `${server.origin}/some/path/`];

for (const [where, root] of Object.entries({ "from disk": onDisk, "under a sub-path": hosted })) {
  test(`search loads on first use, folds accents and lands on the heading, ${where}`, () =>
    visit(browser, root, "classic/combat.html", {}, async (page) => {
      assert.equal(await page.locator("script[src*='search/']").count(), 0);
      await page.keyboard.press("/");
      await page.keyboard.type("melnibone");
      await page.locator("dialog li:first-child b", { hasText: /^Melniboné$/ }).waitFor();
      assert.equal(await page.locator("dialog li:first-child .edition").textContent(), "Stormbringer");
      await assertAccessible(page);
      await page.keyboard.press("Enter");
      await page.waitForURL(`${root}classic/nations.html#melnibone`);
      assert.equal(await page.locator(":target").textContent(), "Melniboné");
    }));

  test(`search finds a table's row by prefixes, ${where}`, () =>
    visit(browser, root, "index.html", PHONE, async (page) => {
      await page.click("#search_");
      await page.fill("dialog input", "lormyr ax");
      await page.locator("dialog a", { hasText: "Weapons and shields" }).first().click();
      assert.match(await page.locator("tr:target").textContent(), /Lormyrian axe/);
    }));

  test(`dice and tables roll, ${where}`, () =>
    visit(browser, root, "index.html", PHONE, async (page) => {
      await page.evaluate(() => (Math.random = () => 0.999));
      await page.locator(".dice").press("Enter");
      assert.equal(await page.locator("output").textContent(), "18");
      await page.goto(`${root}classic/nations.html`);
      for (const [random, roll, nation] of [[0.015, "2", /Melniboné/], [0.025, "3", /Pan Tang/], [0.999, "100", /Org/]]) {
        await page.evaluate((random) => (Math.random = () => random), random);
        await page.locator("figure[data-dice] td").first().click();
        assert.equal(await page.locator("figcaption output").textContent(), roll);
        assert.match(await page.locator("tr.rolled").textContent(), nation);
      }
      await assertAccessible(page);
    }));

    test(`a row that leads to another table is finished, ${where}`, () =>
    visit(browser, root, "campaign/notes/weather.html", PHONE, async (page) => {
      await page.evaluate(() => (Math.random = () => 0));
      await page.locator("button.roll").first().click();
      assert.equal(await page.locator("script[src*='ask.js']").count(), 0);
      await page.evaluate(() => (Math.random = () => 0.999));
      await page.locator("button.roll").first().click();
      await until(() => page.locator(".rolled .finished").textContent(), "Rain of frogs");
      await assertAccessible(page);
    }));
}

test("search leads with what was meant", () =>
  visit(browser, hosted, "index.html", {}, async (page) => {
    await page.click("#search_");
    for (const [query, first] of [
      ["broadsword price", /Broadsword.*(Price|Cost)[^:]*: \d/],
      ["npc", /^People.*Generator/],
      ["character sheet", /sheet PDF/],
      ["what does a major wound do", /^Major wounds? /],
      ["armor", /^(Weapons and a|A)rmour /],
      ["swim xyzzy", /Swim/],
            ["hp", /^Characteristics /],
      ["dodge", /^Dodging /],
      ["demons", /^Demons /],
    ]) {
      await page.fill("dialog input", "");
      await page.locator("dialog li").first().waitFor({ state: "detached" });
      await page.fill("dialog input", query);
      assert.match(await page.locator("dialog li").first().textContent(), first, query);
    }
  }));

test("every unfinished row of the rules is finished, with nothing left in brackets", () =>
  visit(browser, hosted, "index.html", {}, async (page) => {
    const html = fs.readdirSync(site, { recursive: true }).filter((file) => file.endsWith(".html")).map((file) => fs.readFileSync(path.join(site, file), "utf8"));
    await page.addScriptTag({ url: `${hosted}assets/ask.js` });
    const [results, unfinishable] = await page.evaluate(async (html) => {
      const pages = html.map((text) => new DOMParser().parseFromString(text, "text/html"));
      const rows = pages.flatMap((page) => [...page.querySelectorAll("figure[data-dice] tr[data-low]")]).filter((row) => /\[.*\]/.test(row.textContent));
      const tableOf = (row) => "unfinished" in row.dataset && row.closest("figure").dataset.table;
      const finish = (row) => globalThis.eval("ask")({ call: "finish", table: JSON.parse(tableOf(row)), roll: Number(row.dataset.low) });
      const rollable = rows.filter((row) => Number(row.dataset.low) <= Number(row.dataset.high));
      return [(await Promise.all(rollable.filter(tableOf).map(finish))).map(({ text }) => text), rollable.filter((row) => !tableOf(row)).map((row) => row.textContent)];
    }, html);
    assert.deepEqual(unfinishable, []);
    assert(results.length > 100, `only ${results.length} rows`);
    assert.deepEqual(results.filter((text) => /[[\]{}]/.test(text) || !text), []);
  }));

test("a table rolls in each of its columns of rolls", () =>
  visit(browser, hosted, "elric/occupations.html", PHONE, async (page) => {
    // By the rules, 03 is a Beggar in the straight column and a Craftsperson in the relative one.
    await page.evaluate(() => (Math.random = () => 0.025));
    for (const [button, occupation] of [["Roll", "Beggar"], ["Roll Relative", "Craftsperson"]]) {
      await page.locator("#table--elric-occupation").getByRole("button", { name: button, exact: true }).click();
      assert.deepEqual(await page.locator(".rolled .name").allTextContents(), [occupation]);
    }
    await page.goto(`${hosted}classic/classes.html`);
    await page.evaluate(() => (Math.random = () => 0.999));
    await page.locator("#table--classic-variant button.roll").click();
    assert.match(await page.locator("#table--classic-variant .rolled").first().textContent(), /Assassin/);
  }));

test("a wide table says that it goes on, and keeps each row's name in sight", () =>
  visit(browser, hosted, "elric/occupations.html", PHONE, async (page) => {
    const table = page.locator("#table--elric-occupation");
    const hasMore = () => table.evaluate((figure) => getComputedStyle(figure, "::before").content.includes("More columns"));
    await until(hasMore, true);
    await table.locator(".scroll").evaluate((scroller) => (scroller.scrollLeft = 1e4));
    await until(hasMore, false);
    const { x } = await table.locator("td.name").first().boundingBox();
    assert(x >= 0 && x < 40, `the name is at ${x}`);
  }));

test("a row reached by search does not look rolled", () =>
  visit(browser, hosted, "classic/nations.html#table--nation_1", {}, async (page) => {
    await page.evaluate(() => (Math.random = () => 0.025));
    await page.locator("#table--nation button.roll").click();
    const background = (row) => page.locator(`${row} td`).first().evaluate((cell) => getComputedStyle(cell).backgroundColor);
    assert.notEqual(await background("tr:target"), await background("tr.rolled"));
  }));

/** The lowest and highest result of dice as they are printed, worked out apart from the program. */
function ends(printed) {
  if (printed in BRACKETED) return BRACKETED[printed];
  const sum = printed.toLowerCase().replace(/[−–]/g, "-").replace(/[×x]/g, "*").replace(/[\s,]/g, "").replace("d%", "d100");
  const terms = sum.match(/[+-]?[^+-]+/g).map((term) => {
    const factors = term.replace(/^[+-]/, "").split("*").map((factor) => factor.split("d").map((part) => Number(part || 1)));
    const product = (end) => factors.reduce((all, [count, sides]) => all * count * (sides ? end(sides) : 1), term[0] === "-" ? -1 : 1);
    return [product(() => 1), product((sides) => sides)];
  });
  return [Math.min, Math.max].map((end) => terms.reduce((total, term) => total + end(...term), 0));
}

test("every touchable expression rolls from the lowest to the highest result of its printed text", () =>
  visit(browser, hosted, "index.html", PHONE, async (page) => {
    const seen = [];
    for (const file of fs.readdirSync(site, { recursive: true }).filter((file) => file.endsWith(".html"))) {
      await page.goto(hosted + file);
      const rolled = await page.evaluate(() =>
        [...document.querySelectorAll(":not(.card *).dice, figure[data-dice]")].map((element) => {
          const button = element.querySelector("button.roll") ?? element;
          const signs = (terms, sign) =>
            terms.flatMap(([count, , times]) => (Array.isArray(count) ? signs(count, sign * times) : Array(count).fill(sign * times > 0)));
          const terms = signs(JSON.parse(element.dataset.dice), 1);
          // A die that is taken away lowers the total by coming up high.
          const results = [false, true].map((isHighest) => {
            const dice = terms.values();
            Math.random = () => (dice.next().value === isHighest ? 1 - 1e-9 : 0);
            button.click();
            return Number(button.nextElementSibling.value);
          });
          const printed = (element.querySelector("th") ?? element).textContent;
          const around = element.matches(".dice") ? [element.previousSibling, element.nextElementSibling.nextSibling] : [];
          return { printed, results, around: around.map((node) => node?.nodeValue ?? "") };
        }),
      );
      for (const { printed, results, around: [before = "", after = ""] } of rolled) {
        assert.deepEqual(results, ends(printed), `${file}: ${printed}`);
        assert.doesNotMatch(`${before}@${after}`, /[\d)] ?[+×−] ?\(?@|(^|\s)[−-]@|@\)? ?[+×−÷] ?[\d(]|@\.\d/, `${file}: ${printed} is a part`);
        seen.push(printed);
      }
    }
    assert(seen.length > 900, `only ${seen.length} expressions`);
    for (const printed of WRITTEN) assert(seen.includes(printed), `${printed} cannot be touched`);
  }));

test("every page fits a phone and has no accessibility violation", () =>
  visit(browser, hosted, "index.html", PHONE, async (page) => {
    const pages = fs.readdirSync(site, { recursive: true }).filter((file) => file.endsWith(".html"));
    assert(pages.length > 50);
    for (const file of pages) {
      await page.goto(hosted + file);
      await assertFits(page);
      await assertAccessible(page);
    }
  }));

test("an evening and a chart of odds fit a phone and are accessible", async () => {
  for (const file of ["evening.html", "odds.html"]) {
    await visit(browser, `${pathToFileURL(folder)}/output/`, file, PHONE, (page) => assertFits(page).then(() => assertAccessible(page)));
  }
});

test("the dark theme is remembered and legible", () =>
  visit(browser, hosted, "index.html", {}, async (page) => {
    await page.click("#theme_");
    await page.goto(`${hosted}classic/combat.html`);
    assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
    await assertAccessible(page);
  }));

test("without scripts the text, the menu and a sample of each kind can be read", () =>
  visit(browser, onDisk, "classic/combat.html", { ...PHONE, javaScriptEnabled: false }, async (page) => {
    await page.locator("#menu_ a", { hasText: "Generators" }).click();
        assert.equal(await page.locator("main section:visible").count(), 7);
    assert.match(await page.locator("#demon .block").textContent(), /Demon of/);
    assert.equal(await page.locator("button:visible").count(), 0);
  }));

test("a picture opens large, and leads to the next", () =>
  visit(browser, onDisk, "campaign/notes/maps.html", PHONE, async (page) => {
    await page.locator(".enlarge").first().click();
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator("dialog img:visible").getAttribute("alt"), "The city");
  }));
