// Rolls dice and tables, which the build has parsed. data-dice is a list of terms: [count, sides, times, kept], where
// one with no dice is its times, or [terms, divisor, times]. The sum is divided by any data-scale.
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

  /** @param {HTMLElement} figure @param {HTMLElement} button */
  function rollTable(figure, button) {
    const total = roll(figure);
    show(button, total);
    for (const row of figure.querySelectorAll("tr")) {
      const isRolled = Number(row.dataset.low) <= total && total <= Number(row.dataset.high);
      row.classList.toggle("rolled", isRolled);
      if (isRolled) row.scrollIntoView({ block: "nearest" });
    }
  }

  for (const dice of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("span.dice"))) {
    // Not a <button>, which would let the comma after it wrap to the next line.
    Object.assign(dice, { role: "button", tabIndex: 0, title: "Roll" });
    dice.addEventListener("click", () => show(dice, roll(dice)));
    dice.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      dice.click();
    });
  }

  for (const figure of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("figure[data-dice]"))) {
    const caption = figure.querySelector("figcaption") ?? figure.insertBefore(document.createElement("figcaption"), figure.firstChild);
    const button = Object.assign(document.createElement("button"), { type: "button", className: "roll", textContent: "Roll" });
    caption.append(button);
    figure.addEventListener("click", ({ target }) => {
      const isForSomethingElse = target instanceof Element && target.closest("a, .dice");
      const isSelecting = target !== button && getSelection()?.isCollapsed === false;
      if (!isForSomethingElse && !isSelecting) rollTable(figure, button);
    });
  }
})();
