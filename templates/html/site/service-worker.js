// Answers from the network, and from a stored copy when there is none. The build lists the site's files above.
(() => {
  /** In milliseconds. A weak signal is as good as none. */
  const PATIENCE = 3000;
  const CHECKSUM = "Runescribe-Checksum";
  const worker = /** @type {any} */ (self);
  /** @type {string} */
  const root = worker.registration.scope;
  /** Each with its checksum and its group. @type {Map<string, [string, string]>} */
  const files = new Map(Object.entries(worker.runescribeFiles).map(([path, file]) => [new URL(path, root).href, file]));
  const opened = () => caches.open(`runescribe ${root}`);

  /** @param {Response | undefined} copy @param {string} url */
  const isCurrent = (copy, url) => copy?.headers.get(CHECKSUM) === files.get(url)?.[0];

  /** @param {string} url @param {Response} response */
  async function put(url, response) {
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", [CHECKSUM]: files.get(url)?.[0] ?? "" };
    if (response.status === 200) await (await opened()).put(url, new Response(await response.blob(), { headers }));
  }

  /** A few at a time. One that fails is tried again at the next visit. @param {string[]} urls */
  async function store(urls) {
    const [cache, waiting] = [await opened(), urls.values()];
    async function take() {
      for (const url of waiting) {
        if (!isCurrent(await cache.match(url), url)) await fetch(url, { cache: "no-cache" }).then((response) => put(url, response)).catch(() => {});
      }
    }
    await Promise.all([take(), take(), take(), take()]);
  }

  /** A file that has changed may have lost a secret, so no old copy stays. */
  async function renew() {
    const cache = await opened();
    const changed = [];
    for (const { url } of await cache.keys()) {
      if (files.has(url) && isCurrent(await cache.match(url), url)) continue;
      if (files.has(url)) changed.push(url);
      await cache.delete(url);
    }
    await store([...changed, ...inGroups(["pages"])]);
  }

  /** @param {string[]} groups */
  const inGroups = (groups) => [...files].filter(([, [, group]]) => groups.includes(group)).map(([url]) => url);

  /** @param {string} url @param {(work: Promise<unknown>) => void} meanwhile */
  async function answer(url, meanwhile) {
    const copy = await opened().then((cache) => cache.match(url));
    const fetched = fetch(url, { cache: "no-cache" }).then((response) => {
      if (!copy) meanwhile(put(url, response.clone()).catch(() => {}));
      // A host may send index.html to its folder, and a browser takes no redirected answer for a page.
      return response.redirected ? new Response(response.body, response) : response;
    });
    if (!copy) return fetched;
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
    return Promise.race([fetched.then((response) => (response.status < 500 ? response : copy), () => copy), late]);
  }

  let storing = Promise.resolve();
  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(renew().then(() => worker.skipWaiting())));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil((storing = storing.then(() => store(inGroups(event.data))))));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const bare = event.request.url.replace(/[?#].*/, "");
    const url = [bare, `${bare}index.html`, `${bare}.html`].find((url) => files.has(url));
    // A player asks for a sound in parts.
    if (url && event.request.method === "GET" && !event.request.headers.has("Range")) event.respondWith(answer(url, (work) => event.waitUntil(work)));
  });
})();
