// Turns keys and taps into moves. The grid is one tab stop; arrows move inside it.

import { find, make, onClick, setEnabled } from "./dom.js";
import * as games from "./game.js";
import { cellIndexOf, focusCursor, focusGrid } from "./grid.js";
import { lentMarks, play, redo, state, undo, update } from "./state.js";

/** @import { State } from "./types.js" */

/** What people type for a blank. */
const BLANKS = /^[0. X_*?-]$/;

export function startKeys() {
  document.addEventListener("keydown", pressKey);
  find("grid").addEventListener("focusin", ({ target }) => {
    const cursor = cellIndexOf(target);
    if (cursor >= 0 && cursor !== state.cursor) moveTo(cursor);
  });
  find("grid").addEventListener("click", () => moveTo(state.cursor));
  // A click leaves the keyboard on the board, where Space and Enter press no button again.
  find("board").addEventListener("click", ({ detail, target }) => {
    const isForField = target instanceof Element && target.closest("select, dialog, a");
    const isElsewhere =
      document.querySelector("dialog[open]") || find("file").contains(document.activeElement);
    if (detail > 0 && !isForField && !isElsewhere && getSelection()?.isCollapsed) focusCursor();
  });
  onClick("erase", () => erase(true));
  onClick("pencil", togglePencil);
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("play", () => setMode("play"));
  onClick("edit", () => setMode("edit"));
  onClick("restart", () => play(games.restarted(state.game)));
  onClick("clear", () => {
    play(games.emptyGame(state.game.terms), { cursor: 0 });
    focusGrid();
  });
}

/** @type {(state: State, before?: State) => void} */
export function drawKeys(state) {
  const { game, cursor, pencil, past, future } = state;
  const isPlay = game.mode === "play";
  const pad = find("pad");
  const symbols = [...games.symbolsOf(game), ...(isPlay ? [] : [games.BLANK])];
  if (pad.childElementCount !== symbols.length || pad.dataset.mode !== game.mode) {
    pad.replaceChildren(...symbols.map(padKey));
    pad.dataset.mode = game.mode;
    pad.style.setProperty(
      "--keys",
      String(Math.ceil(symbols.length / Math.ceil(symbols.length / 10))),
    );
  }
  const board = games.boardOf(game);
  const marks = lentMarks(state, cursor) ?? games.marksIn(game, cursor, board);
  for (const [place, key] of [...pad.children].entries()) {
    const symbol = symbols[place];
    key.ariaPressed = isPlay && pencil ? String(marks.includes(symbol)) : null;
    key.classList.toggle("marked", isPlay && marks.includes(symbol));
    key.classList.toggle("done", isPlay && board.split(symbol).length > game.terms.size);
  }
  find("board").dataset.mode = game.mode;
  find("play").ariaPressed = String(isPlay);
  find("edit").ariaPressed = String(!isPlay);
  find("pencil").ariaPressed = String(pencil);
  setEnabled("undo", past.length > 0);
  setEnabled("redo", future.length > 0);
}

/** @param {string} symbol */
function padKey(symbol) {
  const isBlank = symbol === games.BLANK;
  const key = make("button", { type: "button" }, isBlank ? "·" : symbol);
  if (isBlank) key.ariaLabel = "Blank";
  key.addEventListener("click", () => type(symbol, state.pencil));
  return key;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { target } = event;
  const isOurs = target === document.body || find("board").contains(/** @type {Node} */ (target));
  const isForField = target instanceof Element && target.closest("select, dialog");
  if (!isOurs || isForField || event.altKey) return;
  const action = gridAction(event) ?? boardAction(event);
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * The keys that may mean something else: outside the grid, they scroll or press a button.
 * @param {KeyboardEvent} event
 */
function gridAction({ key, ctrlKey, metaKey, target: focused }) {
  const isInGrid = cellIndexOf(focused) >= 0;
  if (!isInGrid && !(focused instanceof HTMLButtonElement)) return;
  const { game, cursor } = state;
  const { size } = game.terms;
  const { row, col } = games.cellAt(game, cursor);
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: col > 1 ? cursor - 1 : cursor,
    ArrowRight: col < size ? cursor + 1 : cursor,
    ArrowUp: row > 1 ? cursor - size : cursor,
    ArrowDown: row < size ? cursor + size : cursor,
    Home: ctrlKey ? 0 : cursor - col + 1,
    End: ctrlKey ? size * size - 1 : cursor - col + size,
  };
  const target = metaKey ? undefined : targets[key];
  if (target !== undefined)
    return () => {
      moveTo(target);
      focusCursor();
    };
  if (!isInGrid) return;
  if (key === "Enter") return nextRow;
  if (key === " ") return game.mode === "edit" ? () => type(games.BLANK, false) : togglePencil;
}

/** @param {KeyboardEvent} event */
function boardAction({ key, code, ctrlKey, metaKey, shiftKey }) {
  const letter = key.normalize("NFKC").toUpperCase();
  if (ctrlKey || metaKey) return { Z: shiftKey ? redo : undo, Y: redo }[letter];
  if (key === "Backspace" || key === "Delete") return () => erase(key === "Backspace");
  if (key === "Escape") return () => update({ report: undefined });

  const { game, pencil } = state;
  const symbols = games.symbolsOf(game);
  /** @type {(symbol: string, asMark: boolean) => () => void} */
  const typing = (symbol, asMark) => () => {
    type(symbol, asMark);
    focusGrid();
  };
  // Some keyboards need Shift for a digit, so Shift makes a mark only where it changes the key.
  if (symbols.includes(letter)) return typing(letter, pencil !== (shiftKey && letter >= "A"));
  if (key !== " " && BLANKS.test(letter) && (game.mode === "edit" || !shiftKey))
    return typing(games.BLANK, false);
  const shifted = shiftKey ? code.replace("Digit", "") : "";
  if (symbols.includes(shifted)) return typing(shifted, !pencil);
}

/** @param {number} cursor */
const moveTo = (cursor) => update({ cursor, typed: undefined });

const togglePencil = () => update({ pencil: !state.pencil });

/** @param {"edit" | "play"} mode */
function setMode(mode) {
  if (mode !== state.game.mode) play({ ...state.game, mode });
  focusGrid();
}

/**
 * Clues are typed one after another, like text. A player's digit leaves the cursor where it is.
 * @param {string} symbol
 * @param {boolean} asMark
 */
function type(symbol, asMark) {
  const { game, cursor, typed } = state;
  if (game.mode === "play") {
    if (game.clues[cursor] !== games.BLANK) return say("That is a clue. Edit clues can change it.");
    return asMark && symbol !== games.BLANK
      ? toggleMark(symbol)
      : play(games.withEntry(game, cursor, symbol));
  }
  if (typed === cursor) return say("That was one more than the board has cells.");
  const next = Math.min(cursor + 1, game.clues.length - 1);
  play(games.withClue(game, cursor, symbol), { cursor: next, typed: cursor });
}

/**
 * It acts on the marks that are in view, which may be a hint's. That hint stays open.
 * @param {string} symbol
 */
function toggleMark(symbol) {
  const { game, cursor, report, choice } = state;
  if (games.seenFrom(game, cursor).includes(symbol))
    return say(`${symbol} is already in its row, column or region.`);
  const next = games.withMarkToggled(
    game,
    cursor,
    symbol,
    lentMarks(state, cursor) ?? game.marks[cursor],
  );
  play(next, report?.marksBefore && { report, choice });
}

/** @param {boolean} backwards Whether to take back the clue before the cursor, as Backspace does. */
function erase(backwards) {
  const { game, cursor, typed } = state;
  if (game.mode === "play") return play(games.erased(game, cursor));
  const before = game.clues[cursor] === games.BLANK ? Math.max(cursor - 1, 0) : cursor;
  const target = backwards ? (typed ?? before) : cursor;
  play(games.withClue(game, target, games.BLANK), { cursor: target, typed: undefined });
}

/** Typing a row's last cell has already gone on to the next. After the last row, play begins. */
function nextRow() {
  const { game, cursor, typed } = state;
  const next = games.cellAt(game, typed ?? cursor).row * game.terms.size;
  if (next < game.clues.length) moveTo(next);
  else setMode("play");
}

/** @param {string} text */
const say = (text) => update({ notice: { text } });
