// A game, and the moves that make a new game from it. No game is ever changed in place.
// A board is a string in reading order, with a dot for a blank.

/** @import { Cell, Game, Puzzle, Terms } from "./types.js" */

export const BLANK = ".";
const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

/** @param {number} digit From 1; 0 gives nothing. */
export const symbolOf = (digit) => SYMBOLS.charAt(digit - 1);

/** @param {Game} game */
export const symbolsOf = ({ terms }) => [...SYMBOLS.slice(0, terms.size)];

/** @type {(game: Game, cell: Cell) => number} */
export const indexOf = ({ terms }, { row, col }) => (row - 1) * terms.size + col - 1;

/** @type {(game: Game, index: number) => Cell} */
export const cellAt = ({ terms: { size } }, index) => ({
  row: Math.floor(index / size) + 1,
  col: (index % size) + 1,
});

/** @param {Game} game */
export const isClassic = ({ terms }) => terms.size === 9 && Object.keys(terms).length === 1;

/** @type {(puzzle: Puzzle, mode?: Game["mode"]) => Game} */
export const newGame = ({ board, ...terms }, mode = "play") => ({
  mode,
  terms,
  clues: board,
  entries: BLANK.repeat(board.length),
  marks: [...board].map((_, index) => givenMarks(terms, index)),
});

/** @param {Terms} terms */
export const emptyGame = (terms) =>
  newGame({ ...terms, board: BLANK.repeat(terms.size ** 2) }, "edit");

/** @param {Game} game */
export const restarted = ({ terms, clues }) => newGame({ ...terms, board: clues });

/**
 * The marks that are part of the puzzle. Empty if the cell may hold anything.
 * @type {(terms: Terms, index: number) => string}
 */
export function givenMarks({ size, candidates }, index) {
  const digits = candidates?.[index] ?? [];
  return digits.length === size ? "" : digits.map(symbolOf).join("");
}

/**
 * The digits in view. While clues are edited, the player's are set aside.
 * @param {Game} game
 */
export function boardOf({ mode, clues, entries }) {
  if (mode === "edit") return clues;
  return [...clues].map((clue, index) => (clue === BLANK ? entries[index] : clue)).join("");
}

/** @type {(board: string, index: number, symbol: string) => string} */
const withSymbol = (board, index, symbol) =>
  board.slice(0, index) + symbol + board.slice(index + 1);

/**
 * Other clues make another puzzle, so the player's digits go.
 * @type {(game: Game, index: number, symbol: string) => Game}
 */
export function withClue(game, index, symbol) {
  if (game.clues[index] === symbol) return game;
  return newGame({ ...game.terms, board: withSymbol(game.clues, index, symbol) }, "edit");
}

/**
 * Also rubs the digit out of the marks that it sees.
 * @type {(game: Game, index: number, symbol: string) => Game}
 */
export function withEntry(game, index, symbol) {
  if (game.clues[index] !== BLANK || game.entries[index] === symbol) return game;
  const marks = game.marks.map((marks, other) =>
    sees(game, index, other) ? marks.replace(symbol, "") : marks,
  );
  return { ...game, entries: withSymbol(game.entries, index, symbol), marks };
}

/** @type {(game: Game, index: number, symbol: string) => Game} */
export function withMarkToggled(game, index, symbol) {
  if (boardOf(game)[index] !== BLANK) return game;
  const marks = symbolsOf(game).filter(
    (mark) => game.marks[index].includes(mark) !== (mark === symbol),
  );
  return { ...game, marks: game.marks.with(index, marks.join("")) };
}

/**
 * Takes away the player's digit, or else their marks.
 * @type {(game: Game, index: number) => Game}
 */
export function erased(game, index) {
  if (game.entries[index] !== BLANK) return withEntry(game, index, BLANK);
  const marks = givenMarks(game.terms, index);
  return game.marks[index] === marks ? game : { ...game, marks: game.marks.with(index, marks) };
}

/**
 * Whether two different cells share a row, a column or a region.
 * @type {(game: Game, one: number, other: number) => boolean}
 */
export function sees(game, one, other) {
  const [here, there] = [cellAt(game, one), cellAt(game, other)];
  const region = regionOf(game, one);
  const shareRegion = region !== undefined && region === regionOf(game, other);
  return one !== other && (here.row === there.row || here.col === there.col || shareRegion);
}

/** @type {(game: Game, index: number) => string | undefined} */
function regionOf(game, index) {
  const { size, box, regions } = game.terms;
  if (regions) return regions === "none" ? undefined : regions[index];
  const rows = box?.[0] ?? [5, 4, 3, 2].find((rows) => rows * rows <= size && size % rows === 0);
  const { row, col } = cellAt(game, index);
  return rows ? `${Math.ceil(row / rows)} ${Math.ceil((col * rows) / size)}` : undefined;
}
