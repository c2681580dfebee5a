// The dialog that turns cards into a file.
/* global ask, byId, messagesOf */
/* exported offerDownload, paragraphs */

/** @param {string[]} messages */
const paragraphs = (messages) => messages.map((textContent) => Object.assign(document.createElement("p"), { className: "alarm", textContent }));

/** @type {(what: string, cards: () => Card[], view: string) => void} */
const offerDownload = (() => {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#downloading"));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));

  function narrow() {
    const format = byId("format").value;
    byId("layout").disabled = ["csv", "toml", "json"].includes(format);
    byId("paper").disabled = !["pdf", "html"].includes(format);
    byId("of-sheets").hidden = byId("of-sheets").disabled = format !== "pdf" || byId("layout").value !== "sheet";
  }

  /** @param {Card[]} cards @param {string} view */
  async function download(cards, view) {
    const chosen = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value === "on" || value]));
    const { name, bytes, warnings } = await ask({ call: "download", ...chosen, cards, view });
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return warnings;
  }

  form.addEventListener("change", narrow);
  return (what, cards, view) => {
    byId("to-download").textContent = `${what}, as ${view === "gm" ? "the GM sees" : "the players see"} them`;
    byId("download-messages").replaceChildren();
    form.onsubmit = async (event) => {
      if (event.submitter === byId("close")) return;
      event.preventDefault();
      byId("save").disabled = true;
      byId("download-messages").textContent = "Making the file…";
      const messages = await download(cards(), view).catch(messagesOf);
      byId("save").disabled = false;
      byId("download-messages").replaceChildren(...paragraphs(messages));
      if (!messages.length) dialog.close();
    };
    narrow();
    dialog.showModal();
  };
})();
