// The engine in a browser gives the very bytes that the binary does.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { campaign, download, launch, names, until, visit } from "./support.js";

const FORMATS = { text: "txt", md: "md", html: "html", pdf: "pdf", json: "json", toml: "toml", csv: "csv" };
const browser = await launch();
after(() => browser.close());

const onDisk = ({ folder }) => `${pathToFileURL(path.join(folder, "output/site"))}/`;
const addressOf = (command) => command.replace(/ --?([a-z]+)/g, "&$1").replaceAll(" ", "=");

/** Opens the page at `command`, and holds each download, as [format, choices, options], to the binary's file. */
async function compare(page, here, command, downloads) {
  await page.goto("about:blank");
  await page.goto(`${onDisk(here)}generators/roll.html#${addressOf(command)}`);
  await page.locator(".card .block").first().waitFor();
  for (const [format, choices = {}, options = ""] of downloads) {
    const file = `output/expected.${FORMATS[format]}`;
    here.run(...`${command} ${options} --force -o ${file}`.replace("--creature ", "").split(/ +/));
    const [bytes, expected] = [await download(page, format, choices), here.read(file)];
    if (format !== "pdf") assert.equal(String(bytes), String(expected), `${command} as ${format}`);
    assert(bytes.equals(expected), `${command} ${options} as ${format}`);
  }
}

const EVERY_FORMAT = Object.keys(FORMATS).map((format) => [format]);
const plain = campaign({});
plain.run("site", "--no-pdf");

for (const edition of ["classic", "elric"]) {
  test(`every kind in every format, in ${edition}`, () =>
    visit(browser, onDisk(plain), "generators/roll.html", {}, async (page) => {
      const kinds = await page.locator("#kind option").evaluateAll((options) => options.map((option) => option.value));
      assert.equal(kinds.length, 7);
      for (const kind of kinds) await compare(page, plain, `${kind} -n 30 --edition ${edition} --seed heron`, EVERY_FORMAT);
    }));
}

test("every layout, paper, view and option", () =>
  visit(browser, onDisk(plain), "generators/roll.html", {}, async (page) => {
    const layouts = ["roster", "sheet", "cards"].flatMap((layout) =>
      ["a4", "letter"].map((paper) => ["pdf", { layout, paper }, `--layout ${layout} --paper ${paper}`]),
    );
    const forms = ["pdf", { layout: "sheet", paper: "a4", fillable: true, duplex: true, magic_page: true }, "--fillable --duplex --magic-page"];
    for (const view of ["gm", "player"]) {
      await compare(page, plain, `npc -n 3 --sorcerer --tier master --seed 1 --${view}`, [["csv"], ["html"], ...layouts, forms]);
    }
    for (const command of [
      "npc --nation melnibone --sex female --age 40 --cult arioch --agent --set STR=17,DEX=16 --pc --name Ys --tone wry",
      "npc --edition elric --occupation custom --skills Swim,Ride --kindred human --column relative",
      "npc --archetype thug",
      "creature --creature wolf --habitat forest --pack",
      "demon --type combat --form weapon --tier master",
      "treasure --size hoard --value 12,000",
      "mishap --god pyaray --test",
      "mishap --necromancy",
      "potion --type poison --skill 80",
    ]) {
      await compare(page, plain, `${command} --seed 2`, [["json"]]);
    }
  }));

test("under a campaign's house rules, tables, settings and templates", async () => {
  const here = campaign({
    "runescribe.toml": "content = '.'\ntemplates = 'looks'\nedition = 'elric'\ntone = 'wry'\ntheme = 'plain'\n[rules]\nencumbrance = false",
    "rules.toml": `[[nation.rows]]\nname = 'Ys'\nlike = 'Vilmir'\n[[elric-weapon.rows]]\nname = 'Dagger'\ndamage = '1D6+2'
      [manner]\nmore = [{ text = 'Smells of {@smells}.', weight = 200 }]\n[smells]\nrows = ['tar', '{@herbs}']`,
    "tables/herbs.md": "| 1D6 | Herb |\n|-|-|\n| 1-4 | 2D6 x 1.5 sprigs of {rue|sage} {odd} |\n| 5 | {1D3 @smells} |\n| 6 | Roll twice |",
    "tables/look.csv": "Weight,Look\n3,Tall.\n1,Short and {@herbs}.",
            "tables/name-ys.txt": "Ahes\nGradlon",
    "looks/things/potion.tera": "{% <block name={it.name}> %}Ours{% </block> %}",
  });
  here.run("site", "--no-pdf");
  await visit(browser, onDisk(here), "generators/roll.html", {}, async (page) => {
    for (const command of ["npc -n 100 --seed 1", "npc -n 9 --nation ys --seed 1", "potion --seed 1"]) {
      await compare(page, here, command, [["json"], ["pdf"]]);
    }
  });
});

test("the command shown gives what is shown, or there is none", async () => {
  await visit(browser, onDisk(plain), "generators/roll.html#npc&n=3&archetype=city-guard&edition=elric", {}, async (page) => {
    await page.locator("#command").waitFor();
    const command = (await page.locator("#command").textContent()).split(" ");
    assert.deepEqual(JSON.parse(plain.run(...command.slice(1), "--format", "json")).map(({ name }) => name), await names(page));
    await page.locator(".reroll").first().click();
    await page.locator("#command").waitFor({ state: "hidden" });
  });
  const here = campaign({ "runescribe.toml": "content = '.'", "gm/rules.toml": "[look]\nrows = ['Green all over.']" });
  for (const [view, looks, hasCommand] of [["--player", 0, false], ["--gm", 2, true]]) {
    here.run("site", "--no-pdf", view, "-o", `output/site/${view}`);
    await visit(browser, `${onDisk(here)}${view}/`, "generators/roll.html#npc&n=2", {}, async (page) => {
      await until(() => names(page).then((all) => all.length), 2);
      assert.equal(await page.getByText("Green all over.").count(), looks);
      assert.equal(await page.locator("#command").isVisible(), hasCommand);
      assert.equal(String(await download(page, "text")).includes("runescribe npc"), hasCommand);
    });
  }
});
