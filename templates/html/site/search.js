// The search box. The index is cut into scripts, which load when first needed and work from disk.
(() => {
  // The build cuts the index by these numbers.
  const WORD_SHARDS = 32;
  const ENTRIES_IN_A_SHARD = 500;
  /** For a word in the text, a row's name, a heading and a page's title. */
  const WEIGHTS = [1, 4, 9, 14];
  const MOST_SHOWN = 20;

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

  /** The score of each entry with a word that starts so. @param {string} prefix @returns {Promise<Map<number, number>>} */
  async function scoresFor(prefix) {
    const scores = new Map();
    for (const word of /** @type {Word[]} */ (await load(`words-${(prefix.codePointAt(0) ?? 0) % WORD_SHARDS}`))) {
      if (!word[0].startsWith(prefix)) continue;
      const closeness = 1 + prefix.length / word[0].length;
      for (let at = 1, posting = 0; at < word.length; at++) {
        posting += Number(word[at]);
        scores.set(posting >> 2, Math.max(scores.get(posting >> 2) ?? 0, WEIGHTS[posting & 3] * closeness));
      }
    }
    return scores;
  }

  /** @param {string} query @returns {Promise<{total: number, entries: Entry[]}>} */
  async function search(query) {
    const [first, ...others] = await Promise.all(wordsOf(query).slice(0, 8).map(scoresFor));
    const found = [...(first ?? [])]
      .filter(([entry]) => others.every((scores) => scores.has(entry)))
      .map(([entry, score]) => ({ entry, score: others.reduce((sum, scores) => sum + (scores.get(entry) ?? 0), score) }))
      .sort((a, b) => b.score - a.score || a.entry - b.entry);
    const entries = found.slice(0, MOST_SHOWN).map(async ({ entry }) => {
      const shard = await load(`entries-${Math.floor(entry / ENTRIES_IN_A_SHARD)}`);
      return /** @type {Entry} */ (shard[entry % ENTRIES_IN_A_SHARD]);
    });
    return { total: found.length, entries: await Promise.all(entries) };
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
