// The generator page. The address holds the order, and its entry in the history holds the results that were changed.
/* global ask, askForCards, byId, CardView, kept, messagesOf, offerDownload, order, paragraphs */
(() => {
  /** So many are drawn at a time, so that a long list never holds up the page. */
  const AT_A_TIME = 24;
  /** @type {CardView[]} */
  let results = [];
  /** @type {Map<string, CardView>} */
  let keptViews = new Map();
  /** @type {Record<number, Card>} */
  let changedResults = {};
  let [command, turn] = ["", 0];

  /** @param {string} name */
  const chosen = (name) => /** @type {HTMLInputElement} */ (document.querySelector(`[name=${name}]:checked`)).value;
  /** @param {string} name @param {string} value */
  const choose = (name, value) => (/** @type {HTMLInputElement} */ (document.querySelector(`[name=${name}][value=${value}]`)).checked = true);
  const shownCards = () => (chosen("list") === "kept" ? [...keptViews.values()] : results);
  /** @param {Order["options"]} options */
  const withoutView = (options) => options.filter(([name]) => name !== "player" && name !== "gm");
  /** @param {(Node | string)[]} parts */
  const say = (...parts) => byId("messages").replaceChildren(...parts);

  /** @type {Bench} */
  const bench = {
    view: () => chosen("view"),
    failed(error) {
      say(...paragraphs(messagesOf(error)));
      byId("messages").scrollIntoView({ block: "nearest" });
    },
    changed(card) {
      if (results.includes(card)) changedResults[results.indexOf(card)] = card.own;
      remember();
      refresh();
    },
    dropped(card) {
      const onclick = () => (kept.put(card), say(), refresh());
      say("That card is no longer kept. ", Object.assign(document.createElement("button"), { textContent: "Undo", onclick }));
      byId("messages").scrollIntoView({ block: "nearest" });
    },
  };

  /** @param {Order} asked */
  function addressOf({ kind, options }) {
    const own = withoutView(options);
    return order.address({ kind, options: bench.view() === "player" ? [...own, ["player", ""]] : own });
  }

    /** The view goes with the tab, so that Back never shows a player the secrets. @param {string | undefined} view */
  function tabsView(view) {
    try {
      if (view) sessionStorage.setItem("runescribe-view", view);
      return sessionStorage.getItem("runescribe-view") === "player" ? "player" : "gm";
    } catch {
      return bench.view();
    }
  }

  function remember() {
    try {
      history.replaceState({ changedResults, list: chosen("list") }, "", addressOf(order.parse(location.hash)));
    } catch {
      // A browser limits how often and how much. What is kept does not depend on it.
    }
  }

  /** Makes the page agree with what is kept, the list and the view. */
  function refresh() {
    const [all, isOfKept] = [kept.all(), chosen("list") === "kept"];
    keptViews = new Map(all.map((card) => [card.id ?? "", keptViews.get(card.id ?? "") ?? new CardView(card, bench, true)]));
    const elements = [...keptViews.values()].map((card) => card.element);
    // Moving a card would take the focus from a name that is being typed.
    if (elements.length !== byId("kept").children.length || elements.some((element) => !element.isConnected)) byId("kept").replaceChildren(...elements);
    byId("count").textContent = all.length ? `(${all.length})` : "";
    byId("results").hidden = isOfKept;
    byId("kept").hidden = !isOfKept;
    byId("none-kept").hidden = !isOfKept || all.length > 0;
    byId("unstored").hidden = kept.isAllStored();
    byId("download").disabled = !shownCards().length;
    byId("command").textContent = command;
    byId("replay").hidden = isOfKept || !command || bench.view() === "player" || results.some((card) => card.element.dataset.rolled !== card.card.saved || card.card.name);
    shownCards().forEach((card) => card.updateControls());
    drawing = drawing.then(draw).catch(bench.failed);
  }

  let drawing = Promise.resolve();
  async function draw() {
    const cards = [...new Set([...shownCards(), ...keptViews.values()])].filter((card) => card.drawn !== card.look);
    // Nothing of the GM's view stays up while the player's is made.
    cards.filter((card) => !card.drawn.startsWith(bench.view())).forEach((card) => ((card.drawn = ""), card.part(".shown").replaceChildren()));
    for (let at = 0; at < cards.length; at += AT_A_TIME) {
      const some = cards.slice(at, at + AT_A_TIME);
      const looks = some.map((card) => card.look);
      const { faces } = await ask({ call: "show", cards: some.map((card) => card.card), view: bench.view() });
      some.forEach((card, at) => looks[at] === card.look && card.draw(faces[at], looks[at]));
    }
    order.offer([...keptViews].flatMap(([id, { face }]) => (face?.is_person ? { id, title: face.title } : [])));
  }

  /** Returns the order with its seed, unless it was refused or overtaken. @param {Order} asked @param {Record<number, Card>} changed */
  async function roll({ kind, options: all }, changed) {
    const [own, view, options] = [++turn, bench.view(), withoutView(all)];
    byId("results").ariaBusy = "true";
    const rolled = await askForCards({ kind, options }, view).catch((refusal) => void (own === turn && order.complain(refusal)));
    if (own !== turn) return;
    byId("results").ariaBusy = "false";
    if (!rolled) return;
    const unseeded = options.filter(([name]) => name !== "seed");
    const another = order.address({ kind, options: unseeded.filter(([name]) => name !== "n" && name !== "count") });
    results = /** @type {{card: Card, face: Face}[]} */ (rolled.cards).map(({ card, face }, at) => {
      const shown = new CardView(changed[at] ?? { ...card, order: another }, bench, false);
      shown.element.dataset.rolled = card.saved;
      return Object.assign(shown, { face: changed[at] ? undefined : face });
    });
    [changedResults, command] = [changed, rolled.command ?? ""];
    byId("results").replaceChildren(...results.map((card) => card.element));
    if (view === bench.view()) results.forEach((card) => card.face && card.draw(card.face));
    order.clearComplaint();
    return { kind, options: /** @type {Order["options"]} */ ([...unseeded, ["seed", rolled.seed]]) };
  }

  async function rollFromForm() {
    const rolled = await roll(order.read(), {});
    if (!rolled) return;
    history.pushState(null, "", addressOf(rolled));
    byId("seed").value = "";
    choose("list", "results");
    order.fold();
    say();
    refresh();
    if (order.form.getBoundingClientRect().top < 0 || byId("results").getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  async function rollFromAddress() {
    const asked = order.parse(location.hash.length > 1 ? location.hash : "npc&n=4");
    // A link that names only a kind is from a menu.
    if (!asked.options.length) asked.options.push(["n", "4"]);
    choose("view", new Map(asked.options).has("player") ? "player" : tabsView(undefined));
    choose("list", history.state?.list ?? "results");
    order.show(asked);
    [results, command] = [[], ""];
    byId("results").replaceChildren();
    refresh();
    const rolled = await roll(asked, history.state?.changedResults ?? {});
    if (rolled) history.replaceState(history.state, "", addressOf(rolled));
    refresh();
  }

  /** What is opened is kept. @param {Iterable<File>} files */
  async function open(files) {
    const messages = [];
    for (const file of [...files]) {
      try {
        if (file.size > 16 << 20) throw new Error(`“${file.name}” is larger than the limit of 16 MiB.`);
        const { cards, warnings } = await ask({ call: "open", name: file.name }, new Uint8Array(await file.arrayBuffer()));
                const known = new Set(kept.all().map((card) => card.saved));
        const added = /** @type {Card[]} */ (cards).filter((card) => !known.has(card.saved)).map(kept.put);
        if (added.length < cards.length) messages.push(`${added.length ? "Some" : "All"} of “${file.name}” was kept already.`);

        messages.push(...warnings);
        choose("list", "kept");
      } catch (error) {
        messages.push(...messagesOf(error));
      }
    }
        byId("file").value = "";
    order.clearComplaint();

    say(...paragraphs(messages));
    remember();
    refresh();
  }

  order.form.addEventListener("submit", (event) => (event.preventDefault(), rollFromForm()));
  ["kind", "edition"].forEach((id) => byId(id).addEventListener("change", () => setTimeout(rollFromForm)));
  ["list", "view"].forEach((id) => byId(id).addEventListener("change", () => (tabsView(bench.view()), order.clearComplaint(), remember(), refresh())));
  byId("download").addEventListener("click", () =>
    offerDownload(chosen("list") === "kept" ? "The kept cards" : "These results", () => shownCards().map((card) => card.card), bench.view()),
  );
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => open(byId("file").files ?? []));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => event.dataTransfer?.files.length && (event.preventDefault(), open(event.dataTransfer.files)));
  // The skip link and the menu move within the page, and must leave its order in the address.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    const target = link && document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
    if (!target) return;
    event.preventDefault();
    Object.assign(target, { tabIndex: -1 }).focus();
  });
  addEventListener("popstate", rollFromAddress);
  kept.changes.addEventListener("change", refresh);
  rollFromAddress().then(() => dispatchEvent(new Event("runescribe-rolled")));
})();
