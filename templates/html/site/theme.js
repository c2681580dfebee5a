// Runs before the page is drawn, so that it never flashes in the wrong theme.
(() => {
  const root = document.documentElement;
  root.classList.add("scripted");
  // A browser may refuse storage; the choice then lasts for one page.
  try {
    root.dataset.theme = localStorage.getItem("runescribe-theme") ?? "";
  } catch {
    root.dataset.theme = "";
  }
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || target.id !== "theme_") return;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    try {
      localStorage.setItem("runescribe-theme", root.dataset.theme);
    } catch {
      // As above.
    }
  });
})();
