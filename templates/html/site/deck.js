// Deals a page's cards in a shuffled order. Without this script they are all shown.
(() => {
  const cards = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#deck .card"))];
  const edition = /** @type {HTMLSelectElement | null} */ (document.getElementById("edition"));
  /** @type {HTMLElement[]} */
  let left = [];

  function deal() {
    if (!left.length) left = cards.filter((card) => !card.matches(".dealt") && (!edition || card.dataset.edition === edition.value));
    const [dealt] = left.splice(Math.floor(Math.random() * left.length), 1);
    cards.forEach((card) => card.classList.toggle("dealt", card === dealt));
    /** @type {HTMLElement} */ (document.getElementById("left")).textContent = `${left.length} left`;
  }

  edition?.addEventListener("change", () => {
    left = [];
    deal();
  });
  document.getElementById("deal")?.addEventListener("click", deal);
  deal();
})();
