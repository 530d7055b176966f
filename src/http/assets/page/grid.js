// Draws the 81 cells and reads the keyboard. The grid is one tab stop; arrows move inside it.

import { BLANK, cellAt } from "./cells.js";
import { find, make } from "./dom.js";
import { capital, place } from "./words.js";

/** @import { Marks } from "./types.js" */

/** @typedef {(index: number, digit: string) => void} OnType */

const cells = Array.from({ length: 81 }, (_, index) => {
  const input = make("input", {
    inputmode: "numeric",
    autocomplete: "off",
    tabindex: index ? "-1" : "0",
  });
  const shown = make("span", { class: "shown", "aria-hidden": "true" });
  const corner = make("span", { class: "corner", "aria-hidden": "true" });
  return { input, shown, corner, box: make("td", {}, input, shown, corner), digit: "" };
});

/**
 * @param {OnType} onType
 * @param {(text: string) => void} onText Gets text that is too long for a cell.
 */
export function startGrid(onType, onText) {
  const rows = Array.from({ length: 9 }, (_, row) =>
    make("tr", {}, ...cells.slice(row * 9, row * 9 + 9).map(({ box }) => box)),
  );
  find("grid").append(make("tbody", {}, ...rows));

  for (const [index, cell] of cells.entries()) {
    cell.input.addEventListener("focus", () => {
      for (const other of cells) other.input.tabIndex = other === cell ? 0 : -1;
    });
    cell.input.addEventListener("keydown", (event) => pressKey(event, index, onType));
    // Phones' keyboards send no usable keydown.
    cell.input.addEventListener("input", (event) => {
      const data = event instanceof InputEvent ? event.data : null;
      const text = (data ?? cell.input.value).normalize("NFKC");
      cell.input.value = cell.digit;
      if (text.length > 1) onText(text);
      else typeCharacter(text, index, onType);
    });
  }
}

/**
 * @param {string} character Empty if the cell was erased.
 * @param {number} index
 * @param {OnType} onType
 */
function typeCharacter(character, index, onType) {
  if (!/^[0-9. ]?$/.test(character)) return;
  onType(index, /[1-9]/.test(character) ? character : BLANK);
  if (character) cells[index + 1]?.input.focus();
}

/**
 * @param {KeyboardEvent} event
 * @param {number} index
 * @param {OnType} onType
 */
function pressKey(event, index, onType) {
  if (event.altKey || event.metaKey) return;
  const { row, col } = cellAt(index);
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: col > 1 ? index - 1 : index,
    ArrowRight: col < 9 ? index + 1 : index,
    ArrowUp: row > 1 ? index - 9 : index,
    ArrowDown: row < 9 ? index + 9 : index,
    Home: event.ctrlKey ? 0 : index - col + 1,
    End: event.ctrlKey ? 80 : index - col + 9,
    Delete: index,
    Backspace: cells[index].digit ? index : Math.max(index - 1, 0),
  };
  const target = targets[event.key];
  if (target === undefined) return;
  event.preventDefault();
  if (event.key === "Delete" || event.key === "Backspace") onType(target, BLANK);
  cells[target].input.focus();
}

/**
 * @param {string} board
 * @param {Set<number>} conflicting
 * @param {Marks} marks
 */
export function drawGrid(board, conflicting, marks) {
  for (const [index, cell] of cells.entries()) {
    const mark = marks.get(index);
    const tone = mark?.tone ?? (conflicting.has(index) ? "bad" : undefined);
    const name = capital(place(cellAt(index)));
    cell.digit = board[index].replace(BLANK, "");
    cell.input.value = cell.digit;
    cell.input.setAttribute("aria-label", mark ? `${name}: ${mark.says}` : name);
    cell.input.setAttribute("aria-invalid", String(conflicting.has(index)));
    cell.shown.textContent = mark?.digit ?? "";
    cell.corner.replaceChildren(mark?.struck ? make("s", {}, mark.struck) : (mark?.other ?? ""));
    cell.box.classList.toggle("covered", mark?.digit !== undefined);
    if (tone) cell.box.dataset.tone = tone;
    else delete cell.box.dataset.tone;
  }
}
