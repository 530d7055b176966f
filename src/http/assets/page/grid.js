// Shows the board: the drawing of its rules, and over that a cell for each digit and its marks.

import { drawChain } from "./chain.js";
import { find, make } from "./dom.js";
import { legendOf } from "./drawing.js";
import { known } from "./facts.js";
import { BLANK, boardOf, cellAt, indexOf, marksIn, sees, symbolsOf } from "./game.js";
import { lentMarks, overlayOf } from "./state.js";
import { statusOf } from "./status.js";
import { capital, place } from "./words.js";

/** @import { Game, Highlight, State } from "./types.js" */

/** A cell's width in the drawing. */
const CELL = 100;
/** The least room in which a mark can be read. */
const LEAST_MARK_PIXELS = 9;

const frame = find("frame");
const grid = find("grid");
/** @type {HTMLElement[]} */
let cells = [];
/** @type {string[]} What each cell shows, so that a move redraws only those that it changes. */
let looks = [];

/** @param {EventTarget | null} target -1 if it is no cell. */
export const cellIndexOf = (target) => cells.findIndex((cell) => cell === target);

export const focusCursor = () =>
  cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });

export function focusGrid() {
  frame.scrollIntoView({ block: "nearest" });
  focusCursor();
}

/** @type {(state: State, before?: State) => void} */
export function drawGrid(state, before) {
  const { game, cursor, report } = state;
  const hadFocus = grid.contains(document.activeElement);
  if (cells.length !== game.clues.length) layOut(game);
  if (game.terms !== before?.game.terms || state.facts.drawing !== before.facts.drawing)
    drawRules(state);
  if (game.about !== before?.game.about) drawAbout(game);

  const board = boardOf(game);
  const room = Math.floor(
    (cells[0].offsetWidth * (frame.matches(".caged") ? 0.65 : 0.92)) / LEAST_MARK_PIXELS,
  );
  const overlay = overlayOf(state);
  // An answer that marks cells may show other digits than those that clash.
  const clashes = (!overlay?.cells && known(state, "validation")?.answer?.conflicts) || [];
  const conflicts = new Set(clashes.flatMap(({ cells }) => cells.map((at) => indexOf(game, at))));
  for (const [index, cell] of cells.entries()) {
    const isAlike = board[index] !== BLANK && board[index] === board[cursor];
    const look = {
      digit: board[index].replace(BLANK, ""),
      kind: game.clues[index] === BLANK ? "entry" : "clue",
      marks: lentMarks(state, index) ?? marksIn(game, index, board),
      highlight: overlay?.cells?.get(index),
      clashes: conflicts.has(index) && board[index] !== BLANK,
      near: overlay?.cells ? "" : isAlike ? "alike" : sees(game, cursor, index) ? "peer" : "",
      isCursor: index === cursor,
      room,
    };
    const text = JSON.stringify([look, game.mode]);
    if (text !== looks[index]) drawCell(cell, game, index, look);
    looks[index] = text;
  }
  grid.classList.toggle("answering", overlay?.cells !== undefined);
  frame.classList.toggle("won", !report && statusOf(state).isWon === true);
  drawChain(game, overlay?.links ?? [], cells);
  if (hadFocus) cells[cursor].focus({ preventScroll: true });
}

/** @param {Game} game */
function layOut({ terms: { size } }) {
  cells = Array.from({ length: size * size }, () => make("div", { role: "gridcell" }));
  looks = [];
  const rows = Array.from({ length: size }, (_, row) =>
    make("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size)),
  );
  grid.replaceChildren(...rows);
  frame.style.setProperty("--size", String(size));
  frame.classList.toggle("large", size > 9);
}

/** @param {Game} game */
function drawAbout({ about: { title, author, ruleset } }) {
  find("about-title").textContent = [title, author && `by ${author}`].filter(Boolean).join(" ");
  find("about-rules").textContent = ruleset ?? "";
}

/**
 * Puts the cells where the drawing has them, which leaves room for any clues outside.
 * @param {State} state
 */
function drawRules(state) {
  const [{ terms }, svg] = [state.game, known(state, "drawing")?.answer];
  const side = terms.size * CELL;
  const { x = 0, y = 0, width = side, height = side } = svg?.viewBox.baseVal ?? {};
  const whole = Math.max(width, height);
  const percent = (/** @type {number} */ units) => `${(100 * units) / whole}%`;
  grid.style.left = percent((whole - width) / 2 - x);
  grid.style.top = percent((whole - height) / 2 - y);
  frame.style.setProperty("--share", String(side / whole));
  frame.classList.toggle("caged", terms.rules?.some(({ type }) => type === "cage") ?? false);
  find("drawing").replaceChildren(...(svg ? [svg] : []));
  find("legend").replaceChildren(...legendOf(svg).map((rule) => make("li", {}, rule)));
}

/**
 * @param {HTMLElement} cell
 * @param {Game} game
 * @param {number} index
 * @param {{digit: string, kind: string, marks: string, highlight?: Highlight, clashes: boolean, near: string, isCursor: boolean, room: number}} look
 */
function drawCell(
  cell,
  game,
  index,
  { digit, kind, marks, highlight, clashes, near, isCursor, room },
) {
  const shown = highlight?.digit ?? digit;
  const small = (/** @type {string} */ symbol) => {
    const role = highlight?.struck?.includes(symbol) ? "s" : "span";
    const lit = highlight?.lit?.includes(symbol) ? "lit" : "";
    return make(role, { class: lit, "data-mark": symbol }, marks.includes(symbol) ? symbol : "");
  };
  // Up to nine marks each have their place. More would be too small, so those present close up.
  const places = game.terms.size > 9 ? [...marks] : symbolsOf(game);
  const columns = Math.max(2, Math.ceil(Math.sqrt(places.length)));
  const isCrowded = game.terms.size > 9 && columns > Math.max(2, room);
  const parts = [
    shown && make("b", { class: highlight?.digit ? "answer" : kind }, shown),
    !shown &&
      marks &&
      make(
        "div",
        { class: isCrowded ? "marks crowded" : "marks", "data-columns": String(columns) },
        ...places.map(small),
      ),
    highlight?.corner && make("small", {}, highlight.corner),
  ];
  const picture = parts.filter((part) => part instanceof Node);

  const holds = digit ? `${kind === "clue" ? "clue " : ""}${digit}` : "empty";
  const label = [holds, !digit && marks && `marks ${[...marks].join(" ")}`, highlight?.says];
  const said = `${capital(place(cellAt(game, index)))}: ${label.filter(Boolean).join(", ")}`;
  cell.replaceChildren(
    make("div", { "aria-hidden": "true" }, ...picture),
    make("span", { class: "unseen" }, said),
  );
  cell.ariaInvalid = String(clashes);
  cell.ariaReadOnly = String(kind === "clue" && game.mode === "play");
  cell.ariaSelected = String(isCursor);
  cell.tabIndex = isCursor ? 0 : -1;
  cell.className = near;
  const tone = highlight?.tone ?? (clashes ? "bad" : undefined);
  if (tone) cell.dataset.tone = tone;
  else delete cell.dataset.tone;
}
