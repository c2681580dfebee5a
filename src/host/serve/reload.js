// Added to each page of a preview: reloads it after a build, and shows why a build failed.
(() => {
  const version = Number(document.currentScript?.dataset.version);
  const notice = document.createElement("pre");
  notice.id = "build-error";
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:9;max-height:60vh;margin:0;padding:1em;overflow:auto;white-space:pre-wrap;background:#3a0d0d;color:#fff";

  async function look() {
    /** @type {{version: number, error: string | null}} */
    const status = await (await fetch("/api/status")).json();
    if (status.version !== version) return location.reload();
    if (!status.error) return notice.remove();
    const text = `The site could not be built.\n\n${status.error}`;
    if (notice.textContent !== text) notice.textContent = text;
    if (!notice.isConnected) document.body.append(notice);
  }

  /** @param {number} delay */
  const lookAfter = (delay) => void setTimeout(() => look().then(() => lookAfter(500), () => lookAfter(5000)), delay);
  lookAfter(0);
})();
