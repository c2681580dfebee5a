// The generator page. All rolling is the server's; a card holds only the order and seed that give it again.
(() => {
  /** @typedef {{kind: string, edition: string, options: Record<string, string | string[] | boolean>, seed: string, rename?: string}} Card */
  /** @typedef {{command: string, cards: {seed: string, name: string, html: string}[]}} Rolled */

  /** @param {string} selector @param {ParentNode} within */
  const one = (selector, within = document) => /** @type {HTMLInputElement} */ (within.querySelector(selector));
  /** @param {string} selector @param {ParentNode} within */
  const all = (selector, within = document) => [.../** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll(selector))];
  /** @type {WeakMap<Element, Card>} */
  const cards = new WeakMap();
  const kept = () => all("#results .card:has(.keep:checked)");
  const fields = () => all("fieldset:not([hidden]) .field:not([hidden]) [name]");

  /** @param {Element} beside @param {string} message */
  function complain(beside, message) {
    beside.parentElement?.append(Object.assign(document.createElement("p"), { id: "error", role: "alert", textContent: message }));
    beside.setAttribute("aria-invalid", "true");
    beside.setAttribute("aria-errormessage", "error");
  }

  function clearComplaint() {
    all("#error").forEach((error) => error.remove());
    all("[aria-invalid]").forEach((field) => ["aria-invalid", "aria-errormessage"].forEach((name) => field.removeAttribute(name)));
  }

  /** A refusal is shown by its field, or else by `control`. @param {string} path @param {object} body @param {Element} control */
  async function ask(path, body, control, isLatest = () => true) {
    const response = await fetch(`/api/${path}`, { method: "POST", body: JSON.stringify(body) }).catch(() => null);
    if (response?.ok) {
      if (isLatest()) clearComplaint();
      return response;
    }
    /** @type {{field?: string, message: string}} */
    const refusal = response?.status === 422 ? await response.json() : { message: (await response?.text()) ?? "runescribe has stopped. Start it again, then retry." };
    if (!isLatest()) return null;
    clearComplaint();
    complain([one("#count"), ...fields()].find((field) => field.name === refusal.field) ?? control, refusal.message);
    return null;
  }

  /** @param {Element} element @param {Card} card @param {Rolled["cards"][number]} rolled */
  function fill(element, card, { seed, html }) {
    cards.set(element, { ...card, seed });
    one(".shown", element).innerHTML = html;
    one(".rename", element).value = card.rename ?? "";
  }

  /** @param {Element} element @param {Partial<Card>} change @param {Element} control */
  async function redo(element, change, control) {
    const card = /** @type {Card} */ ({ ...cards.get(element), ...change });
    /** @type {Rolled | undefined} */
    const rolled = await (await ask("roll", { ...card, count: "1" }, control))?.json();
    if (rolled) fill(element, card, rolled.cards[0]);
  }

  /** @param {Card} card @param {Rolled["cards"][number]} rolled */
  function newCard(card, rolled) {
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById("card"));
    const element = /** @type {Element} */ (template.content.children[0].cloneNode(true));
    const [reroll, rename] = [one(".reroll", element), one(".rename", element)];
    reroll.addEventListener("click", () => redo(element, { seed: "", rename: "" }, reroll));
    rename.addEventListener("change", () => redo(element, { rename: rename.value }, rename));
    fill(element, card, rolled);
    return element;
  }

  /** @returns {Card} */
  function order() {
    const given = fields().filter((field) => (field.type === "checkbox" ? field.checked : field.value.trim()));
    const valueOf = (/** @type {HTMLInputElement} */ field) =>
      field.type === "checkbox" || (field.closest(".list") ? field.value.split(",").map((item) => item.trim()).filter(Boolean) : field.value.trim());
    const options = Object.fromEntries(given.map((field) => [field.name, valueOf(field)]));
    return { kind: one("#kind").value, edition: one("#edition").value, options, seed: one("#seed").value };
  }

  let latest = 0;
  async function roll() {
    all("fieldset").forEach((fieldset) => (fieldset.hidden = fieldset.dataset.kind !== one("#kind").value));
    all("#order [data-edition]").forEach((part) => (part.hidden = !["", one("#edition").value].includes(part.dataset.edition ?? "")));
    all("#order select:has(option[hidden]:checked)").forEach((select) => (select.value = ""));
    const [card, turn] = [order(), ++latest];
    /** @type {Rolled | undefined} */
    const rolled = await (await ask("roll", { ...card, count: one("#count").value }, one("#roll"), () => turn === latest))?.json();
    if (!rolled || turn !== latest) return;
    one("#command").textContent = rolled.command;
    one("#results").replaceChildren(...rolled.cards.map((each) => newCard(card, each)), ...kept());
  }

  function countKept() {
    const count = kept().length;
    one("#kept").textContent = count ? `${count} kept` : "Keep some to download them";
    all("#downloads button").forEach((button) => (button.disabled = !count));
  }

  /** @param {SubmitEvent} event */
  async function download(event) {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (event.submitter);
    const response = await ask("download", { cards: kept().map((element) => cards.get(element)), format: button.value, layout: one("#layout").value }, button);
    if (!response) return;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: `runescribe.${button.value}` }).click();
  }

  one("#order").addEventListener("change", roll);
  one("#order").addEventListener("submit", (event) => {
    event.preventDefault();
    roll();
  });
  one("#results").addEventListener("change", countKept);
  one("#downloads").addEventListener("submit", download);
  countKept();
  roll();
})();
