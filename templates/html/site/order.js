// The form of the generator page, and the address that stands for it: #npc&n=6&archetype=city-guard&seed=heron.
/* exported order, byId */

/** @typedef {{kind: string, options: [string, string][]}} Order */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const order = (() => {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("#order"));
  const details = /** @type {HTMLDetailsElement} */ (document.querySelector("#options"));
  /** @param {string} selector */
  const all = (selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector))];
  const fields = () => all("[name]:not(#kind)").filter((field) => !field.closest("[hidden]"));
  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  /** @param {string} address @returns {Order} */
  function parse(address) {
    const [[kind] = [""], ...options] = new URLSearchParams(address.replace(/^#/, ""));
    return { kind, options };
  }

  /** @param {Order} order */
  function address({ kind, options }) {
    const escaped = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%3D/g, "=").replace(/%2[CF]/g, decodeURIComponent);
    return `#${[escaped(kind), ...options.map(([name, value]) => (value ? `${name}=${escaped(value)}` : name))].join("&")}`;
  }

  /** Shows only what the chosen kind and edition have. */
  function narrow() {
    all("fieldset").forEach((fieldset) => (fieldset.hidden = fieldset.dataset.kind !== byId("kind").value));
    for (const part of all("[data-edition]")) part.disabled = part.hidden = !["", byId("edition").value].includes(part.dataset.edition ?? "");
    all("select:has(option[hidden]:checked)").forEach((select) => (select.value = ""));
    const chosen = fields().filter((field) => !["n", "seed"].includes(field.name) && (field.type === "checkbox" ? field.checked : field.value));
    const label = (/** @type {HTMLInputElement} */ field) => field.querySelector(":checked")?.textContent ?? field.labels?.[0].textContent;
    byId("chosen").textContent = chosen.map(label).join(", ");
  }

  /** @returns {Order} */
  function read() {
    const given = fields().filter((field) => (field.type === "checkbox" ? field.checked : field.value.trim()));
    return { kind: byId("kind").value, options: given.map((field) => [field.name, field.type === "checkbox" ? "" : field.value.trim()]) };
  }

  /** @param {HTMLInputElement} field @param {string} value */
  function fill(field, value) {
    if (field.type === "checkbox") return void (field.checked = !/^(false|no|0)$/i.test(value));
    if (!(field instanceof HTMLSelectElement)) return void (field.value = field.value && field.name !== "n" ? `${field.value}, ${value}` : value);
    const choice = [...field.options].find((option) => !option.hidden && plain(option.value) === plain(value || "any"));
    // An alias is for the engine to know.
    (choice ?? field.appendChild(Object.assign(new Option(value), { className: "typed" }))).selected = true;
  }

  /** The seed is left out, so that the next roll is a new one. @param {Order} order */
  function show({ kind, options }) {
    form.reset();
    all("option.typed").forEach((option) => option.remove());
    byId("kind").value = all("#kind option").find((option) => plain(option.value) === plain(kind))?.value ?? "npc";
    byId("n").value = "1";
    options.filter(([name]) => name === "edition").forEach(([, value]) => fill(byId("edition"), value));
    narrow();
    for (const [name, value] of options.filter(([name]) => name !== "seed")) {
      fields().filter((field) => field.name === name).forEach((field) => fill(field, value));
    }
    narrow();
  }

  function clearComplaint() {
    all("#error").forEach((error) => error.remove());
    all("[aria-invalid]").forEach((field) => ["aria-invalid", "aria-errormessage"].forEach((name) => field.removeAttribute(name)));
  }

  /** Beside the field to blame, or else under the Roll button, and in sight. @param {Refusal} refusal */
  function complain({ field: name, message }) {
    const field = fields().find((field) => field.name === name);
    const error = Object.assign(document.createElement("p"), { id: "error", className: "alarm", role: "alert", textContent: message });
    clearComplaint();
    (field?.closest(".fields .field") ?? form.querySelector(".chief"))?.after(error);
    field?.setAttribute("aria-invalid", "true");
    field?.setAttribute("aria-errormessage", "error");
    details.open ||= details.contains(error);
    error.scrollIntoView({ block: "center" });
  }

  /** @param {{id: string, title: string}[]} people */
  function offer(people) {
    for (const select of all(".kept select")) {
      const value = select.value;
      select.replaceChildren(select.children[0], ...people.map(({ id, title }) => new Option(title, id)));
      select.value = people.some(({ id }) => id === value) ? value : "";
    }
  }

  const isWide = matchMedia("(min-width: 62rem)");
  details.open = isWide.matches;
  form.addEventListener("change", narrow);
  return { form, parse, address, read, show, complain, clearComplaint, offer, fold: () => (details.open = isWide.matches) };
})();
