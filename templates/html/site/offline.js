// Has the site stored for use with no network. The engine is stored only for those who roll, or who install the site.
(() => {
  /** @param {string[]} groups */
  async function store(groups) {
    await navigator.serviceWorker.register(`${document.documentElement.dataset.root}service-worker.js`);
    (await navigator.serviceWorker.ready).active?.postMessage(groups);
  }

  if (!location.protocol.startsWith("http") || !navigator.serviceWorker) return;
    // A page on disk may not load it.
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: `${document.documentElement.dataset.root}manifest.webmanifest` }));
  // A browser may refuse, and the site then needs a network as any other does.
  const storeAll = () => store(["pages", "engine"]).catch(() => {});
  addEventListener("runescribe-rolled", storeAll);
  addEventListener("appinstalled", storeAll);
  // The first roll does not share the wire.
  if (document.getElementById("order")) return;
  addEventListener("load", () => (matchMedia("(display-mode: standalone)").matches ? storeAll() : store(["pages"]).catch(() => {})));
})();
