// What Swagger UI needs in order to send /batch a file, and to show a long or broken answer.

export const NDJSON = "application/x-ndjson";
const PARQUET = "application/vnd.apache.parquet";
/** Swagger UI makes an element of every token, so a long answer would freeze the tab. */
const MOST_CHARACTERS = 20_000;
const SHOWN_LINES = 8;
const LONGEST_LINE = 2000;
/** Enough of an answer's end to hold its last line. */
const TAIL_BYTES = 100_000;

/** @type {Record<string, string | undefined>} */
const EXTENSIONS = {
  [NDJSON]: "ndjson",
  "text/csv": "csv",
  "application/json": "json",
  [PARQUET]: "parquet",
};

/** @type {Blob | undefined} The last binary answer. Swagger UI would turn it into text. */
let binary;

/** @type {Record<string, Wrapper>} */
export const wrapComponents = {
  // One kind of body, as text or as a file, so that what is shown is what is sent.
  RequestBody:
    (Original, { React: { createElement: make } }) =>
    (props) => {
      if (props.specPath.get(1) !== "/batch") return make(Original, props);
      const file = props.requestBodyValue instanceof File && props.requestBodyValue;
      /** @param {{target: HTMLInputElement}} event */
      const choose = ({ target }) => {
        if (target.files?.[0]) props.onChange(target.files[0]);
        target.value = "";
      };
      const chooser = make("input", { type: "file", onChange: choose });
      const text = make(
        "button",
        { className: "btn", onClick: () => props.onChange("") },
        "Type text instead",
      );
      return make(
        "div",
        { className: "file-body" },
        make("label", { className: "btn" }, "Choose a file", chooser),
        file ? make("p", null, `${file.name} will be sent. `, text) : make(Original, props),
      );
    },

  responseBody:
    (Original, { React: { createElement: make } }) =>
    (props) => {
      const { content, contentType } = props;
      // Swagger UI takes NDJSON for JSON, and would fail to parse it.
      const asText = { ...props, contentType: "text/plain" };
      if (contentType === PARQUET) {
        const file = binary;
        const onClick = () => file && save(file, PARQUET);
        const offer = file
          ? make("button", { className: "btn", onClick }, "Download the Parquet file")
          : make(
              "p",
              { role: "alert" },
              "The answer broke off. With format=summary, it names any fault of the file.",
            );
        return make("div", { className: "answer" }, offer);
      }
      if (typeof content !== "string") return make(Original, props);
      const cause = causeIn(content.slice(-TAIL_BYTES));
      const isLong = content.length > MOST_CHARACTERS;
      const shown = isLong
        ? { ...asText, content: shorten(content) }
        : contentType === NDJSON
          ? asText
          : props;
      const onClick = () => save(content, contentType.split(";")[0]);
      return make(
        "div",
        { className: "answer" },
        cause && make("p", { role: "alert" }, `The answer broke off: ${cause}.`),
        isLong && make("button", { className: "btn", onClick }, "Download the whole answer"),
        make(Original, shown),
      );
    },
};

/**
 * The first lines, and the last, which is the summary.
 * @param {string} text
 */
function shorten(text) {
  const lines = text.trimEnd().split("\n");
  const left = lines.length - SHOWN_LINES - 1;
  if (left > 0) lines.splice(SHOWN_LINES, left, `… ${left.toLocaleString("en")} more lines …`);
  const cut = (/** @type {string} */ line) =>
    line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
  return lines.map(cut).join("\n");
}

/** @type {(content: string | Blob, type: string) => void} */
function save(content, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = `answer.${EXTENSIONS[type] ?? "txt"}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Why the answer ended early, if its last line says that it did.
 * @type {(tail: string) => string | undefined}
 */
function causeIn(tail) {
  try {
    return JSON.parse(tail.trimEnd().split("\n").at(-1) ?? "").aborted?.detail;
  } catch {
    return undefined;
  }
}

/**
 * Fetches /batch. The service breaks the connection after a fault in mid-answer, and the browser
 * may then drop the line that names it; here that line is put back.
 * @type {(url: string, request: RequestInit) => Promise<Response>}
 */
export async function fetchBatch(url, request) {
  const reply = await fetch(url, request);
  const { parts, isWhole } = await readAll(reply);
  let body = new Blob(parts);
  if (reply.headers.get("content-type") === PARQUET) {
    binary = isWhole ? body : undefined;
    body = new Blob(["A Parquet file"]);
  } else if (!isWhole && !causeIn(await body.slice(-TAIL_BYTES).text())) {
    const detail = (await askForCause(url, request)) ?? "the connection broke";
    body = new Blob([body, `\n${JSON.stringify({ aborted: { detail } })}\n`]);
  }
  const whole = new Response(body, reply);
  return Object.defineProperty(whole, "url", { value: reply.url });
}

/** @param {Response} reply */
async function readAll(reply) {
  const reader = reply.body?.getReader();
  const parts = [];
  try {
    for (let part; (part = (await reader?.read())?.value);) parts.push(part);
    return { parts, isWhole: true };
  } catch {
    return { parts, isWhole: false };
  }
}

/**
 * A summary is not begun until the whole file is read, so it gets a fault as an ordinary error.
 * @type {(url: string, request: RequestInit) => Promise<string | undefined>}
 */
async function askForCause(url, request) {
  const again = new URL(url);
  for (const option of ["duplex", "progress", "spreadsheet"]) again.searchParams.delete(option);
  again.searchParams.set("format", "summary");
  try {
    return (await (await fetch(again, request)).json()).detail;
  } catch {
    return undefined;
  }
}
