// Loads the WebAssembly, and passes calls to it.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} resize
 * @property {() => number} address
 * @property {() => number} answer
 */

/** A board or an option that can't be read, or a puzzle that can't be made. */
export class InputError extends Error {
  /** @param {{code: string, detail: string}} refusal */
  constructor({ code, detail }) {
    super(detail);
    this.name = "InputError";
    /** The API's stable name for the cause. */
    this.code = code;
  }
}

/** @param {URL} url */
async function bytesAt(url) {
  // Asked for in this way, Node's module is no concern of a bundler's.
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs").readFileSync(url);
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url} could not be loaded: ${reply.status}`);
  return reply.arrayBuffer();
}

const compiled = await WebAssembly.compile(
  await bytesAt(new URL("ninefold.wasm", import.meta.url)),
);
let instance = await WebAssembly.instantiate(compiled);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * JSON would turn a typed array into an object, and an option that is NaN into none.
 * @param {string} _name
 * @param {unknown} value
 */
function faithful(_name, value) {
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return value;
}

/** @param {unknown} board */
const textOf = (board) =>
  typeof board === "string"
    ? board.toWellFormed()
    : (JSON.stringify(board ?? undefined, faithful) ?? "");

/** @param {Uint8Array} request */
function exchange(request) {
  const { memory, resize, address, answer } = /** @type {Exports} */ (instance.exports);
  // An address is unsigned, and the memory may have grown since the last look at it.
  const buffer = (/** @type {number} */ length) =>
    new Uint8Array(memory.buffer, address() >>> 0, length);
  try {
    resize(request.length);
    buffer(request.length).set(request);
    return decoder.decode(buffer(answer()));
  } catch (trap) {
    // Such as a lack of memory, which must not spoil the next call.
    instance = new WebAssembly.Instance(compiled);
    throw trap;
  }
}

/**
 * @param {string} name
 * @param {unknown[]} boards
 * @param {object} [options]
 * @returns {any}
 */
export function call(name, boards, options = {}) {
  const texts = JSON.stringify(boards.map(textOf));
  const request = `{"name":"${name}","boards":${texts},"options":${JSON.stringify(options, faithful)}}`;
  const [reply, refusal] = JSON.parse(exchange(encoder.encode(request)));
  if (refusal) throw new InputError(refusal);
  return reply;
}
