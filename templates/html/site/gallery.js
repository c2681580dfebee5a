// Shows a page's pictures large, one after another. Without this script each is a link to its file.
(() => {
  const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a.enlarge"))];
  const dialog = Object.assign(document.createElement("dialog"), { className: "viewer", ariaLabel: "Picture" });
  const picture = document.createElement("img");
  const controls = Object.assign(document.createElement("p"), { className: "controls" });
  let shown = 0;

  /** @param {number} position */
  function show(position) {
    shown = (position + links.length) % links.length;
    Object.assign(picture, { src: links[shown].href, alt: links[shown].querySelector("img")?.alt ?? "" });
    if (!dialog.isConnected) document.body.append(dialog);
    if (!dialog.open) dialog.showModal();
  }

  /** @param {string} textContent @param {() => void} onclick */
  const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
  if (links.length > 1) controls.append(button("Previous", () => show(shown - 1)), button("Next", () => show(shown + 1)));
  controls.append(button("Close", () => dialog.close()));
  dialog.append(picture, controls);
  dialog.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement || dialog.close());
  dialog.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (step) show(shown + step);
  });
  links.forEach((link, position) =>
    link.addEventListener("click", (event) => {
      event.preventDefault();
      show(position);
    }),
  );
})();
