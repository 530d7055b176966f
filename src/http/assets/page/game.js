// A game, and the moves that make a new game from it. No game is ever changed in place.
// A board is a string in reading order, with a dot for a blank.

/** @import { About, Cell, Game, Puzzle, Terms } from "./types.js" */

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

/** @type {(puzzle: Puzzle, mode?: Game["mode"], about?: About) => Game} */
export const newGame = ({ board, ...terms }, mode = "play", about = {}) => ({
  mode,
  terms,
  about,
  clues: board,
  entries: BLANK.repeat(board.length),
  marks: [...board].map((_, index) => givenMarks(terms, index)),
});

/** @param {Terms} terms */
export const emptyGame = (terms) =>
  newGame({ ...terms, board: BLANK.repeat(terms.size ** 2) }, "edit");

/** @param {Game} game */
export const puzzleOf = ({ terms, clues }) => ({ ...terms, board: clues });

/** @param {Game} game */
export const restarted = (game) => newGame(puzzleOf(game), "play", game.about);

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

/** @type {(game: Game, index: number, symbol: string) => Game} */
export const withClue = (game, index, symbol) =>
  game.clues[index] === symbol ? game : { ...game, clues: withSymbol(game.clues, index, symbol) };

/** @type {(game: Game, index: number, symbol: string) => Game} */
export function withEntry(game, index, symbol) {
  if (game.clues[index] !== BLANK || game.entries[index] === symbol) return game;
  return { ...game, entries: withSymbol(game.entries, index, symbol) };
}

/**
 * The digits that a cell sees. They hide its marks, and never rub them out.
 * @type {(game: Game, index: number, board?: string) => string[]}
 */
export const seenFrom = (game, index, board = boardOf(game)) =>
  [...board].filter((symbol, other) => symbol !== BLANK && sees(game, index, other));

/**
 * The marks that are in view in a cell.
 * @type {(game: Game, index: number, board?: string) => string}
 */
export function marksIn(game, index, board = boardOf(game)) {
  if (game.mode === "edit") return givenMarks(game.terms, index);
  if (!game.marks[index] || board[index] !== BLANK) return "";
  return without(game.marks[index], seenFrom(game, index, board));
}

/** @type {(marks: string, symbols: string | string[]) => string} */
export const without = (marks, symbols) =>
  [...marks].filter((it) => !symbols.includes(it)).join("");

/** @type {(game: Game, index: number, symbol: string, marks: string) => Game} */
export function withMarkToggled(game, index, symbol, marks) {
  if (boardOf(game)[index] !== BLANK) return game;
  const next = symbolsOf(game).filter((mark) => marks.includes(mark) !== (mark === symbol));
  return { ...game, marks: game.marks.with(index, next.join("")) };
}

/**
 * Takes away the player's digit, or else their marks.
 * @type {(game: Game, index: number) => Game}
 */
export function erased(game, index) {
  if (game.clues[index] !== BLANK) return game;
  if (game.entries[index] !== BLANK) return withEntry(game, index, BLANK);
  const marks = givenMarks(game.terms, index);
  return game.marks[index] === marks ? game : { ...game, marks: game.marks.with(index, marks) };
}

/**
 * Whether two different cells share a row, a column or a region.
 * @type {(game: Game, one: number, other: number) => boolean}
 */
export function sees(game, one, other) {
  const { size } = game.terms;
  const regions = regionsOf(game);
  const shareLine =
    Math.floor(one / size) === Math.floor(other / size) || (one - other) % size === 0;
  return one !== other && (shareLine || (!!regions[one] && regions[one] === regions[other]));
}

/** @type {WeakMap<Terms, (string | undefined)[]>} Each move asks about every pair of cells. */
const knownRegions = new WeakMap();

/** @param {Game} game */
function regionsOf(game) {
  const regions =
    knownRegions.get(game.terms) ?? [...game.clues].map((_, at) => regionOf(game, at));
  knownRegions.set(game.terms, regions);
  return regions;
}

/** @type {(game: Game, index: number) => string | undefined} */
function regionOf(game, index) {
  const { size, box, regions } = game.terms;
  if (regions) return regions === "none" ? undefined : regions[index];
  const rows = box?.[0] ?? [5, 4, 3, 2].find((rows) => rows * rows <= size && size % rows === 0);
  const { row, col } = cellAt(game, index);
  return rows ? `${Math.ceil(row / rows)} ${Math.ceil((col * rows) / size)}` : undefined;
}
