// One card on the generator page: a result, and what can be done to it.
/* global ask, kept, order */
/* exported askForCards, CardView */

/** @typedef {{title: string, html: string, is_person: boolean, faults: string[]}} Face */
/** @typedef {{view: () => string, changed: (card: CardView) => void, failed: (error: Error) => void, dropped: (card: Card) => void}} Bench */

/** The summoner that an order names is one of the kept cards. @param {Order} wanted @param {string} view */
const askForCards = (wanted, view) => ask({ call: "roll", order: wanted, summoner: kept.get(new Map(wanted.options).get("summoner")), view });

class CardView {
  static MOST_UNDONE = 5;

  /** @param {Card} card @param {Bench} bench @param {boolean} isOfKept It stands in the list of what is kept. */
  constructor(card, bench, isOfKept) {
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById("card"));
    this.element = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    this.own = card;
    this.bench = bench;
    this.isOfKept = isOfKept;
    /** @type {Face | undefined} */
    this.face = undefined;
    /** What `face` is the face of. */
    this.drawn = "";
    this.on(".keep", "change", () => this.keep(this.part(".keep").checked));
    this.on(".reroll", "click", () => this.reroll());
    this.on(".part", "change", () => this.rerollPart());
    this.on(".rename", "input", () => this.set({ ...this.card, name: this.part(".rename").value }));
    this.on(".undo", "click", () => this.undo());
  }

  /** Another tab may have changed a kept card. */
  get card() {
    return (this.own = kept.get(this.own.id) ?? this.own);
  }

  get isKept() {
    return Boolean(kept.get(this.own.id));
  }

  /** It changes whenever the face must. */
  get look() {
    const { saved, name } = this.card;
    return `${this.bench.view()} ${name ?? ""} ${saved}`;
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLInputElement} */ (this.element.querySelector(selector));
  }

  /** @param {string} selector @param {string} event @param {() => unknown} act */
  on(selector, event, act) {
    this.part(selector).addEventListener(event, () => Promise.resolve(act()).catch(this.bench.failed));
  }

  /** @param {Card} card */
  set(card) {
    this.own = kept.get(card.id) ? kept.put(card) : card;
    this.bench.changed(this);
  }

  /** @param {Card} card */
  replaceWith(card) {
    const { before = [], ...now } = this.card;
    this.set({ ...card, before: [...before, now].slice(-CardView.MOST_UNDONE) });
  }

  undo() {
    const { before = [] } = this.card;
    const last = before.at(-1);
    // A kept card that a whole reroll took from this place is still kept, and may have changed since.
    if (last) this.set((last.id !== this.own.id && kept.get(last.id)) || { ...last, before: before.slice(0, -1) });
  }

  /** @param {boolean} isWanted */
  keep(isWanted) {
    const { card } = this;
    if (isWanted) {
      const id = kept.put({ ...card, before: [] }).id;
      this.own = { ...card, id };
      // Asks the browser not to clear it away when space runs short.
      navigator.storage?.persist?.();
    } else {
      kept.remove(card.id ?? "");
      if (this.isOfKept) this.bench.dropped(card);
    }
    this.bench.changed(this);
  }

  /** What is kept stays kept: only this place among the results gets another. */
  async reroll() {
    const { order: address = "" } = this.card;
    const { cards } = await askForCards(order.parse(address), this.bench.view());
    this.replaceWith({ ...cards[0].card, order: address });
  }

  async rerollPart() {
    const part = this.part(".part").value;
    this.part(".part").value = "";
    const { card } = await ask({ call: "reroll", card: this.card, part });
    this.replaceWith({ ...this.card, ...card });
  }

  /** @param {Face} face @param {string} look */
  draw(face, look = this.look) {
    this.face = face;
    this.drawn = look;
    const shown = this.part(".shown");
    if (face.faults.length) shown.textContent = `This card is safe, but cannot be shown. ${face.faults.join(" ")}`;
    else shown.innerHTML = face.html;
    shown.dispatchEvent(new Event("runescribe-dice", { bubbles: true }));
    this.part(".part").hidden = !face.is_person;
    this.updateControls();
  }

  updateControls() {
    const { name = "", before = [], order } = this.card;
    this.part(".keep").checked = this.isKept;
    this.part(".undo").hidden = !before.length;
    this.part(".reroll").hidden = this.isOfKept || !order;
    if (this.part(".rename").value !== name) this.part(".rename").value = name;
  }
}
