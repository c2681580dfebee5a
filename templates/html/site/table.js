// Rolls dice and tables, which the build has parsed. data-dice is a list of terms: [count, sides, times, kept], where
// one with no dice is its times, or [terms, divisor, times]. The sum is divided by any data-scale.
/* global ask */
(() => {
  /** @param {any[][]} terms @returns {number} */
  function sum(terms) {
    let total = 0;
    for (const [count, sides, times, kept = count] of terms) {
      if (Array.isArray(count)) total += Math.ceil(sum(count) / sides) * times;
      else if (count === 0) total += times;
      else {
        const faces = Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides)).sort((a, b) => b - a);
        // A negative count keeps the lowest.
        for (const face of kept < 0 ? faces.slice(kept) : faces.slice(0, kept)) total += face * times;
      }
    }
    return total;
  }

  /** @param {HTMLElement} element @returns {number} */
  function roll(element) {
    return sum(JSON.parse(element.dataset.dice ?? "[]")) / Number(element.dataset.scale ?? 1);
  }

  /** @param {Element} after @param {number} total */
  function show(after, total) {
    if (!(after.nextElementSibling instanceof HTMLOutputElement)) after.after(document.createElement("output"));
    const output = /** @type {HTMLOutputElement} */ (after.nextElementSibling);
    output.value = String(total);
    // The same total twice must still look like a new roll.
    if (!matchMedia("(prefers-reduced-motion)").matches) output.animate({ scale: [1.5, 1] }, 180);
  }

  /** @type {Promise<unknown> | undefined} */
  let canAsk;
  /** A row that leads to other tables is finished by the engine, which is loaded only then. @param {HTMLElement} figure @param {HTMLElement} row @param {number} roll */
  async function finish(figure, row, roll) {
    const result = Object.assign(document.createElement("p"), { className: "finished", role: "status", textContent: "Rolling…" });
    (row.querySelector(".name") ?? row.lastElementChild)?.prepend(result);
    const src = `${document.documentElement.dataset.root}assets/ask.js`;
    try {
      await (canAsk ??= new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }))));
      result.textContent = (await ask({ call: "finish", table: JSON.parse(figure.dataset.table ?? ""), roll })).text;
      dispatchEvent(new Event("runescribe-rolled"));
    } catch (error) {
      result.textContent = error instanceof Error ? error.message : "The rest cannot be rolled with no network.";
    }
  }

  /** `holder` has the dice: the table itself, or the heading of a column. @param {HTMLElement} figure @param {HTMLElement} holder @param {HTMLElement} button */
  function rollTable(figure, holder, button) {
    const total = roll(holder);
    figure.querySelectorAll("button.roll + output, .finished").forEach((old) => old.remove());
    show(button, total);
    for (const row of /** @type {NodeListOf<HTMLTableRowElement>} */ (figure.querySelectorAll("tbody tr"))) {
      const { low, high } = (holder instanceof HTMLTableCellElement ? row.cells[holder.cellIndex] : row)?.dataset ?? {};
      const isRolled = Number(low) <= total && total <= Number(high);
      row.classList.toggle("rolled", isRolled);
      if (isRolled && holder === figure && figure.dataset.table && "unfinished" in row.dataset) finish(figure, row, total);
    }
    figure.querySelector(".rolled td")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {ParentNode} within */
  function makeTouchable(within) {
    for (const dice of /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("span.dice"))) {
      // Not a <button>, which would let the comma after it wrap to the next line.
      Object.assign(dice, { role: "button", tabIndex: 0, title: "Roll" });
      dice.addEventListener("click", () => show(dice, roll(dice)));
      dice.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        dice.click();
      });
    }
  }

  /** @param {HTMLElement} figure */
  function makeRollable(figure) {
    const holders = [figure, .../** @type {NodeListOf<HTMLTableCellElement>} */ (figure.querySelectorAll("th"))].filter((it) => it.dataset.dice);
    if (!holders.length) return;
    const caption = figure.querySelector("figcaption") ?? figure.insertBefore(document.createElement("figcaption"), figure.firstChild);
    const buttons = holders.map((holder) => {
      const textContent = holder === figure || holders.length === 1 ? "Roll" : `Roll ${holder.textContent}`;
      return caption.appendChild(Object.assign(document.createElement("button"), { type: "button", className: "roll", textContent }));
    });
    figure.classList.add("rollable");
    figure.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || target.closest("a, .dice")) return;
      const column = target.closest("td, th");
      const isOfColumn = (/** @type {HTMLElement} */ holder) => column instanceof HTMLTableCellElement && holder instanceof HTMLTableCellElement && holder.cellIndex === column.cellIndex;
      const at = Math.max(0, holders.findIndex((holder, at) => target === buttons[at] || isOfColumn(holder)));
      if (target === buttons[at] || getSelection()?.isCollapsed !== false) rollTable(figure, holders[at], buttons[at]);
    });
  }

  /** Says so when a table has columns out of sight. @param {HTMLElement} scroller */
  function watchWidth(scroller) {
        function look() {
      scroller.classList.toggle("is-scrolled", scroller.scrollLeft > 0);
      scroller.parentElement?.classList.toggle("has-more", scroller.scrollLeft + scroller.clientWidth < scroller.scrollWidth - 2);
    }
    scroller.addEventListener("scroll", look, { passive: true });
    const observer = new ResizeObserver(look);
    [scroller, ...scroller.children].forEach((element) => observer.observe(element));
  }

  makeTouchable(document);
  document.addEventListener("runescribe-dice", ({ target }) => target instanceof Element && makeTouchable(target));
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("figure.table")).forEach(makeRollable);
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".table .scroll")).forEach(watchWidth);
})();
