// Asks the engine, which runs in a worker so that the page never waits for it.

/* exported ask, messagesOf, Refusal */

/** The engine's reason for not doing what was asked. */
class Refusal extends Error {
  /** @param {{field?: string | null, messages: string[]}} refusal */
  constructor({ field, messages }) {
    super(messages.join(" "));
    this.field = field;
    this.messages = messages;
  }
}

/** @param {unknown} error */
const messagesOf = (error) => (error instanceof Refusal ? error.messages : [/** @type {Error} */ (error).message]);

/** @type {(call: {call: string, format?: string} & Record<string, unknown>, file?: Uint8Array) => Promise<any>} */
const ask = (() => {
  /** The worker's whole script. It answers in the order that it is asked. */
  function work() {
    /** @type {any} */
    let workbench;
    let last = Promise.resolve();
    /** @param {string} base64 */
    const decoded = (base64) => {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      return bytes;
    };
        /** @param {string | Blob} part */
    async function unpacked(part) {
      const gzipped = part instanceof Blob ? part : new Blob([decoded(part)]);
      return new Uint8Array(await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    }

    /** @param {any} message */
    async function answer({ parts, fonts, call, file }) {
      if (parts) {
        const [code, kit] = await Promise.all([unpacked(parts[0]), unpacked(parts[1])]);
        const module = code.indexOf(0);
        const engine = new Function(`${new TextDecoder().decode(code.subarray(0, module))}; return wasm_bindgen`)();
        await engine({ module_or_path: code.subarray(module) });
        workbench = new engine.Workbench(kit);
      }
Object.entries(fonts ?? {}).forEach(([name, font]) => workbench.add_font(name, decoded(font)));
      if (!call) return {};
      const answered = workbench.ask(JSON.stringify(call), file ?? new Uint8Array(), crypto.getRandomValues(new Uint32Array(1))[0]);
      const whole = { ...JSON.parse(answered.json), bytes: answered.bytes };
      answered.free();
      return whole;
    }

    self.onmessage = ({ data, ports: [port] }) => {
      last = last.then(() => answer(data)).catch((error) => ({ failure: String(error) })).then((whole) => port.postMessage(whole));
    };
  }

  /** @type {Map<string, (part: unknown) => void>} */
  const awaited = new Map();
  Object.assign(window, { runescribePart: (/** @type {string} */ name, /** @type {unknown} */ part) => awaited.get(name)?.(part) });

    const folder = `${document.documentElement.dataset.root}engine/`;
  const missing = () => Promise.reject(new Refusal({ messages: ["A part of the generators could not be loaded. Try again when you have a network."] }));

  /** @param {string} name */
  const loadScript = (name) =>
    new Promise((resolve, onerror) => {
      awaited.set(name, resolve);
      document.head.append(Object.assign(document.createElement("script"), { src: `${folder}${name}.js`, onerror }));
    }).catch(missing);

  /** A page on disk may not fetch. @param {string} name */
  const load = (name) =>
    location.protocol === "file:" ? loadScript(`disk/${name}`) : fetch(`${folder}${name}.bin`).then((response) => (response.ok ? response.blob() : missing())).catch(missing);

/** @type {Promise<Worker> | undefined} */
  let started;
  /** @type {Promise<unknown> | undefined} */
  let hasFonts;

  /** @param {Worker} worker @param {object} message */
  async function send(worker, message) {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(message, [port2]);
    const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    port1.close();
    if (answer.refusal) throw new Refusal(answer.refusal);
    if (!answer.failure) return answer;
    // An engine that has failed cannot be trusted, so the next call starts another.
    started = hasFonts = undefined;
    throw new Refusal({ messages: [`The generators failed in this browser: ${answer.failure}`] });
  }

  async function start() {
    const worker = new Worker(URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" })));
        await send(worker, { parts: await Promise.all([load("code"), load("kit")]) });
    return worker;
  }

  return async (call, file) => {
    const worker = await (started ??= start().catch((error) => ((started = undefined), Promise.reject(error))));
    if (call.format === "pdf" || call.format === "html") {
      hasFonts ??= loadScript("fonts").then((fonts) => send(worker, { fonts }));
      await hasFonts.catch((error) => ((hasFonts = undefined), Promise.reject(error)));
    }
    return send(worker, { call, file });
  };
})();
