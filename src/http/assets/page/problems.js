// Lists a file's problem rows, a page at a time.

import { find, make, onClick } from "./dom.js";
import * as words from "./words.js";

/** @import { Row } from "./types.js" */

/** @typedef {(row: Row & {puzzle: string}) => void} OnOpen */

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
  const page = start < 0 ? [] : rows.slice(start, start + PAGE_ROWS);
  if (page.length === 0) return;
  first = start;
  const last = first + page.length;
  find("problem-rows").replaceChildren(...page.map(tableRow));
  find("page-range").textContent =
    `${words.number(first + 1)}–${words.number(last)} of ${words.number(rows.length)}`;
  // A button that is really disabled would drop the keyboard's focus.
  find("previous").setAttribute("aria-disabled", String(first === 0));
  find("next").setAttribute("aria-disabled", String(last === rows.length));
}

/** @param {Row} row */
function tableRow(row) {
  const { puzzle } = row;
  const kind = words.KINDS[row.status === "unique" ? "wrong" : row.status];
  const line = `Line ${words.number(row.line)}`;
  const opener = make(
    "button",
    { type: "button", "aria-label": `${line}: open on the board` },
    line,
  );
  const element = make(
    "tr",
    {},
    make("th", { scope: "row" }, puzzle ? opener : line),
    make("td", {}, make("span", { class: "badge", "data-tone": kind.tone }, kind.name)),
    make("td", {}, trouble(row)),
    make("td", { class: "quiet" }, otherColumns(row)),
  );
  if (puzzle) element.addEventListener("click", () => onOpen({ ...row, puzzle }));
  return element;
}

/** @param {Row} row */
function trouble({ status, error, conflicts, check_detail }) {
  const meaning = status === "unique" ? [] : [words.KINDS[status].meaning];
  const causes = error ? [error.detail] : (conflicts?.map(words.conflict) ?? meaning);
  return [...causes, ...(check_detail ? [check_detail] : [])].map(words.sentence).join(" ");
}

/** @param {Row} row */
function otherColumns({ fields = {} }) {
  const text = Object.entries(fields)
    .map(([name, value]) => `${name}: ${value}`)
    .join(" · ");
  return text.length > MOST_FIELD_CHARACTERS ? `${text.slice(0, MOST_FIELD_CHARACTERS)}…` : text;
}
