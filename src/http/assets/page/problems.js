// Lists a file's problem rows, a page at a time.

import { find, make, onClick, setEnabled } from "./dom.js";
import { kindOf, troubleOf } from "./row.js";
import * as words from "./words.js";

/** @import { Row } from "./types.js" */

/** @typedef {(row: Row, goBack: () => void) => void} OnOpen */

const PAGE_ROWS = 20;
const MOST_FIELD_CHARACTERS = 200;

/** @type {Row[]} */
let rows = [];
let first = 0;
/** @type {OnOpen} */
let onOpen;

/** @param {OnOpen} listener */
export function startProblems(listener) {
  onOpen = listener;
  onClick("previous", () => showPage(first - PAGE_ROWS));
  onClick("next", () => showPage(first + PAGE_ROWS));
}

/**
 * @param {Row[]} problems The first of the file's problem rows.
 * @param {boolean} isAll
 */
export function showProblems(problems, isAll) {
  rows = problems;
  const extent = isAll
    ? `${words.counted(rows.length, "row")}.`
    : `Only the first ${words.number(rows.length)} are listed; the CSV has them all.`;
  find("problems").hidden = rows.length === 0;
  find("problems-note").textContent = `${extent} Choose one to open it on the board.`;
  find("pager").hidden = rows.length <= PAGE_ROWS;
  showPage(0);
}

/** @param {number} start */
function showPage(start) {
  const page = rows.slice(start, start + PAGE_ROWS);
  first = start;
  const last = first + page.length;
  find("problem-rows").replaceChildren(...page.map(tableRow));
  find("page-range").textContent =
    `${words.number(first + 1)}–${words.number(last)} of ${words.number(rows.length)}`;
  setEnabled("previous", first > 0);
  setEnabled("next", last < rows.length);
}

/** @param {Row} row */
function tableRow(row) {
  const kind = words.KINDS[kindOf(row)];
  const name = words.capital(words.rowName(row));
  const opener = make("button", { type: "button", "aria-label": `${name}: open it` }, name);
  // A duplicate knows the number of the puzzle that it repeats, and not its line.
  const isNumbered = row.line > row.index && rows.some((other) => other.duplicate_of);
  const place = isNumbered
    ? [make("div", { class: "quiet" }, `puzzle ${words.number(row.index)}`)]
    : [];
  const element = make(
    "tr",
    {},
    make("th", { scope: "row" }, opener, ...place),
    make("td", {}, make("span", { class: "badge", "data-tone": kind.tone }, kind.name)),
    make("td", {}, troubleOf(row), ...(row.text ? [make("code", {}, row.text)] : [])),
    make("td", { class: "quiet" }, otherColumns(row)),
  );
  element.addEventListener("click", () => {
    for (const other of find("problem-rows").children)
      other.ariaCurrent = String(other === element);
    onOpen(row, () => {
      element.scrollIntoView({ block: "center" });
      opener.focus();
    });
  });
  return element;
}

/** @param {Row} row */
function otherColumns({ fields = {} }) {
  const text = Object.entries(fields)
    .map(([name, value]) => `${name}: ${value}`)
    .join(" · ");
  return text.length > MOST_FIELD_CHARACTERS ? `${text.slice(0, MOST_FIELD_CHARACTERS)}…` : text;
}
