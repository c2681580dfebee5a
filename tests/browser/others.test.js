// A smoke test in Firefox and WebKitGTK. Each opens a page that drives the generator in a frame and reports back.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { campaign, host, until } from "./support.js";

/** Runs in the page. */
async function drive() {
  const frame = document.querySelector("iframe");
  const found = async (selector) => {
    for (; !frame.contentDocument?.querySelector(selector); ) await new Promise((resolve) => setTimeout(resolve, 50));
    return frame.contentDocument.querySelector(selector);
  };
  await found("#results .block");
  (await found(".keep")).click();
  await new Promise((onload) => Object.assign(frame, { onload }).contentWindow.location.reload());
  await found("#results .block");
  const kept = (await found("#kept h2")).textContent;
  const made = new Promise((resolve) => (frame.contentWindow.HTMLAnchorElement.prototype.click = function () { resolve(this.href); }));
  (await found("#download")).click();
  (await found("#save")).click();
  const digest = await crypto.subtle.digest("SHA-256", await (await fetch(await made)).arrayBuffer());
  return { kept, pdf: [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("") };
}

const { folder, run, write, read } = campaign({});
run("site", "--no-pdf");
run("npc", "-n", "3", "--seed", "heron", "-o", "output/herons.pdf", "-o", "output/herons.json");
write("driver/index.html", `<iframe src="/site/generators/roll.html#npc&n=3&seed=heron"></iframe><script>
  (${drive})().catch(String).then((report) => fetch("/report/" + encodeURIComponent(JSON.stringify(report))));
</script>`);

const BROWSERS = {
  Firefox: (home, url) => [process.env.FIREFOX ?? "firefox-esr", "--headless", "--no-remote", "--profile", home, url],
  WebKitGTK(_home, url) {
    const [debians] = fs.readdirSync("/usr/lib").flatMap((system) => ["4.1", "4.0"].map((api) => `/usr/lib/${system}/webkit2gtk-${api}/MiniBrowser`)).filter(fs.existsSync);
    assert(process.env.MINIBROWSER ?? debians, "install webkit2gtk-driver, or set MINIBROWSER");
    return ["xvfb-run", "-a", process.env.MINIBROWSER ?? debians, url];
  },
};

for (const [name, commandOf] of Object.entries(BROWSERS)) {
  test(`${name} rolls, keeps through a reload, and makes the binary's PDF`, async () => {
    const server = await host({ "/site/": path.join(folder, "output/site"), "/driver/": path.join(folder, "driver") });
    const home = fs.mkdtempSync(path.join(folder, "home-"));
    const [program, ...words] = commandOf(home, `${server.origin}/driver/`);
    const browser = spawn(program, words, { env: { ...process.env, HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" }, stdio: "ignore", detached: true });
    after(() => (process.kill(-browser.pid, "SIGKILL"), server.close()));
    const reports = () => server.missed.filter((url) => url.startsWith("/report/")).map((url) => JSON.parse(decodeURIComponent(url.slice(8))));
    const expected = { kept: JSON.parse(read("output/herons.json"))[0].name, pdf: createHash("sha256").update(read("output/herons.pdf")).digest("hex") };
    await until(reports, [expected], 90_000);
  });
}
