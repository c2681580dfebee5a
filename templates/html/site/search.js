// The search box. The index is cut into scripts, which load when first needed and work from disk.
(() => {
  // The build cuts the index by these numbers.
  const WORD_SHARDS = 32;
  const ENTRIES_IN_A_SHARD = 500;
  /** For a word in the text, a row's name, a heading and a page's title. */
  const WEIGHTS = [1, 4, 9, 14];
    const MOST_SHOWN = 20;
  const SMALL_WORDS = new Set("a an and are be can do does for get how i if in is it many me much my of on or the to what when where which who why with work works you".split(" "));
  /** Either may be typed for the other. */
  const ALIKE = [["our", "or"], ["ise", "ize"], ["isa", "iza"], ["tre", "ter"], ["bre", "ber"], ["ence", "ense"], ["lled", "led"], ["grey", "gray"], ["price", "cost"]];


  /** @typedef {[word: string, ...steps: number[]]} Word */
  /** @typedef {[url: string, page: string, heading: string, edition: string, excerpt: string]} Entry */

  const root = document.documentElement.dataset.root ?? "";
  /** @type {Map<string, Promise<unknown[]>>} */
  const shards = new Map();
  /** @type {Map<string, (data: unknown[]) => void>} */
  const awaited = new Map();
  Object.assign(window, { runescribeIndex: (/** @type {string} */ name, /** @type {unknown[]} */ data) => awaited.get(name)?.(data) });

  /** @param {string} name @returns {Promise<unknown[]>} */
  function load(name) {
    const shard = shards.get(name) ?? new Promise((resolve, reject) => {
      awaited.set(name, resolve);
      const onerror = () => reject(shards.delete(name));
      document.head.append(Object.assign(document.createElement("script"), { src: `${root}search/${name}.js`, onerror }));
    });
    shards.set(name, shard);
    return shard;
  }

  /** @param {string} text @returns {string[]} */
  const wordsOf = (text) => text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

    /** A word, and the same with its other spelling, as a singular, or by its other name. @param {string} word */
  function spellings(word) {
    const stems = [word, word.replace(/(?<=...)(ies|(?<=[sxh])es|(?<!s)s)$/, (end) => (end === "ies" ? "y" : "")), word.replace(/(?<=....)e$/, "ing")];
    const respelt = (/** @type {string} */ stem) => ALIKE.flatMap(([one, other]) => [stem.replace(one, other), stem.replace(other, one)]);
    return [...new Set([...stems, ...stems.filter((stem) => stem.length > 3).flatMap(respelt)])];
  }

  /** The score of each entry with a word that starts as one of these does. @param {string[]} prefixes */
  async function scoresFor(prefixes) {
    /** @type {Map<number, number>} */
    const scores = new Map();
    for (const prefix of prefixes) {
      for (const word of /** @type {Word[]} */ (await load(`words-${(prefix.codePointAt(0) ?? 0) % WORD_SHARDS}`))) {
        if (!word[0].startsWith(prefix)) continue;
        const closeness = 1 + prefix.length / word[0].length;
        for (let at = 1, posting = 0; at < word.length; at++) {
          posting += Number(word[at]);
          scores.set(posting >> 2, Math.max(scores.get(posting >> 2) ?? 0, WEIGHTS[posting & 3] * closeness));
        }
      }
    }
    return scores;
  }

  /** Those with the most of the words, best first. @param {string} query @returns {Promise<{total: number, entries: Entry[]}>} */
  async function search(query) {
    const telling = wordsOf(query).filter((word) => !SMALL_WORDS.has(word));
    const words = (telling.length ? telling : wordsOf(query)).slice(0, 8).map(spellings);
    /** @type {Map<number, {at: number, words: number, score: number}>} */
    const all = new Map();
    for (const scores of await Promise.all(words.map(scoresFor))) {
      scores.forEach((score, at) => all.set(at, { at, words: 1 + (all.get(at)?.words ?? 0), score: score + (all.get(at)?.score ?? 0) }));
    }
    const most = [...all.values()].reduce((most, found) => Math.max(most, found.words), Math.ceil(words.length / 2));
    const found = [...all.values()].filter(({ words }) => words === most).sort((a, b) => b.score - a.score || a.at - b.at);
    const best = found.slice(0, 3 * MOST_SHOWN).map(async ({ at, score }) => {
      const entry = /** @type {Entry} */ ((await load(`entries-${Math.floor(at / ENTRIES_IN_A_SHARD)}`))[at % ENTRIES_IN_A_SHARD]);
      // A section that is called just what was asked for is the rule itself.
      const name = wordsOf(entry[2] || entry[1]).filter((word) => !SMALL_WORDS.has(word));
      const share = name.filter((word) => words.flat().some((asked) => word.startsWith(asked))).length / (name.length || 1);
      return { entry, score: score * (1 + share) };
    });
    return { total: found.length, entries: (await Promise.all(best)).sort((a, b) => b.score - a.score).slice(0, MOST_SHOWN).map(({ entry }) => entry) };
  }

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {object} properties @param {(Node | string)[]} children @returns {HTMLElementTagNameMap[T]} */
  function make(tag, properties, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, properties);
    element.append(...children);
    return element;
  }

  const input = make("input", { type: "search", placeholder: "A rule, a table, a name…", ariaLabel: "Search", autocomplete: "off" });
  const status = make("p", { role: "status" });
  const list = make("ul", {});
  const close = make("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const dialog = make("dialog", { className: "search", ariaLabel: "Search" }, make("div", { className: "controls" }, input, close), status, list);

  /** @param {Entry} entry */
  function item([url, page, heading, edition, excerpt]) {
    const label = make("span", { className: "label edition" }, edition);
    return make("li", {}, make("a", { href: root + url }, make("b", {}, heading || page), " ", label, make("small", {}, heading ? `${page}: ${excerpt}` : excerpt)));
  }

  let searching = Promise.resolve();
  input.addEventListener("input", () => {
    const query = input.value;
    searching = search(query).then(
      ({ total, entries }) => {
        if (query !== input.value) return;
        list.replaceChildren(...entries.map(item));
        status.textContent = total > entries.length ? `The best ${entries.length} of ${total}` : total || !query.trim() ? "" : "Nothing found";
      },
      () => void (status.textContent = "The index could not be loaded."),
    );
  });

  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) searching.then(() => list.querySelector("a")?.click());
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  });

  function open() {
    if (!dialog.isConnected) document.body.append(dialog);
    dialog.showModal();
    input.select();
  }
  document.getElementById("search_")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || (event.target instanceof Element && event.target.closest("input, select, textarea"))) return;
    event.preventDefault();
    open();
  });
})();
