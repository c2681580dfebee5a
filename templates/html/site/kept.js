// What the GM keeps. Each card has a key of its own in the browser's storage, so two tabs never overwrite each other's.
/* exported kept */

/**
 * @typedef {object} Card
 * @property {string} saved Its things, as a saved file.
 * @property {string} [name] In place of their own.
 * @property {string} [order] The address that rolls another like it.
 * @property {string} [id] Given when it is kept. Ids sort by age.
 * @property {Card[]} [before] What it was, the latest last.
 */

const kept = (() => {
  const site = new URL(document.documentElement.dataset.root ?? "", location.href).pathname;
  const prefix = `runescribe-kept ${site} `;
  /** What the browser would not store. @type {Map<string, Card>} */
  const unstored = new Map();
  const changes = new EventTarget();
  let lastTime = 0;

  /** Storage throws if it is blocked or full. @template T @param {() => T} use @returns {T | undefined} */
  function attempt(use) {
    try {
      return use();
    } catch {
      return undefined;
    }
  }

  /** @param {string | undefined} id @returns {Card | undefined} */
  const get = (id = "") => unstored.get(id) ?? attempt(() => JSON.parse(localStorage.getItem(prefix + id) ?? ""));

  function all() {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = stored.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    return [...new Set([...ids, ...unstored.keys()])].sort().flatMap((id) => get(id) ?? []);
  }

  /** @param {Card} card @returns {Card} */
  function put(card) {
    lastTime = Math.max(lastTime + 1, Date.now());
    const id = card.id ?? `${lastTime}-${Math.random().toString(36).slice(2, 8)}`;
    const whole = { ...card, id };
    const isStored = attempt(() => (localStorage.setItem(prefix + id, JSON.stringify(whole)), true));
    if (isStored) unstored.delete(id);
    else unstored.set(id, whole);
    return whole;
  }

  /** @param {string} id */
  function remove(id) {
    unstored.delete(id);
    attempt(() => localStorage.removeItem(prefix + id));
    // There may be room now.
    [...unstored.values()].forEach(put);
  }

  addEventListener("storage", ({ key }) => (key?.startsWith(prefix) ?? true) && changes.dispatchEvent(new Event("change")));
  addEventListener("pageshow", ({ persisted }) => persisted && changes.dispatchEvent(new Event("change")));
  addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
  return { get, all, put, remove, changes, isAllStored: () => !unstored.size };
})();
