// Turns a hint into a report: the player's mistakes, or steps to follow on the board.

import { BLANK, boardOf, erased, indexOf, symbolOf, withEntry } from "./game.js";
import * as words from "./words.js";

/** @import { Cell, CellDigit, Choice, Game, Highlight, Report, Step } from "./types.js" */

/** These are seen from the digits alone, and marks would only hide them. */
const WITHOUT_MARKS = ["full_house", "hidden_single"];

/**
 * @param {Cell[]} cells
 * @param {Game} game
 * @returns {Report}
 */
export function mistakes(cells, game) {
  const places = cells.map((cell) => indexOf(game, cell));
  const says = (/** @type {number} */ index) =>
    game.entries[index] === BLANK
      ? "the marks lack the right digit"
      : `${game.entries[index]} is wrong`;
  const phrases = cells.map((cell, at) => `In ${words.place(cell)}, ${says(places[at])}.`);
  return {
    tone: "bad",
    title: words.counted(cells.length, "mistake"),
    text: phrases.join(" "),
    cells: new Map(places.map((index) => [index, { tone: "bad", says: says(index) }])),
    take: cells.length > 1 ? "Erase them" : "Erase it",
    game: places.reduce(erased, game),
    cursor: places[0],
  };
}

/**
 * @param {Step[]} steps
 * @param {string[]} open Each cell's candidates before the first step.
 * @param {string[]} left And after the last.
 * @param {Game} game
 * @returns {Report}
 */
export function steps(steps, open, left, game) {
  const placed = steps.at(-1)?.placements[0];
  if (!placed) return { tone: "good", title: "Complete", text: "No cell is left to fill." };
  const cursor = indexOf(game, placed);
  const board = boardOf(game);
  // What the steps rule out is pencilled in, so that the next hint need not say it again.
  const narrowed = steps.flatMap((step) => step.eliminations).map((mark) => indexOf(game, mark));
  const keeps = (/** @type {number} */ index) =>
    board[index] === BLANK && (game.marks[index] || narrowed.includes(index));
  const next = {
    ...withEntry(game, cursor, symbolOf(placed.digit)),
    marks: game.marks.map((own, index) => (keeps(index) && index !== cursor ? left[index] : own)),
  };

  const showsMarks = steps.length > 1 || !WITHOUT_MARKS.includes(steps[0].technique);
  let marks = showsMarks ? open : game.marks;
  const choices = steps.map((step) => {
    /** @type {Choice} */
    const choice = {
      title: words.technique(step.technique),
      text: step.explanation,
      cells: highlights(step, game),
      links: step.links,
      marks,
      game: next,
      cursor,
    };
    for (const mark of step.eliminations) {
      const index = indexOf(game, mark);
      marks = marks.with(index, marks[index].replace(symbolOf(mark.digit), ""));
    }
    return choice;
  });
  const title = steps.length > 1 ? `A hint in ${steps.length} steps` : "A hint";
  const take = steps.length > 1 ? "Place the digit" : `Place the ${symbolOf(placed.digit)}`;
  return { tone: "accent", title, text: "", choices, take };
}

/**
 * @param {Step} step
 * @param {Game} game
 */
function highlights({ cells, eliminations, placements, links = [] }, game) {
  /** @type {Map<number, Highlight>} */
  const all = new Map();
  /** @type {(cell: Cell, more: Partial<Highlight>) => void} */
  const add = (cell, more) => {
    const index = indexOf(game, cell);
    all.set(index, { says: "part of the hint", ...all.get(index), ...more });
  };
  /** @type {(marks: CellDigit[], cell: Cell) => string[]} */
  const symbolsIn = (marks, { row, col }) =>
    marks
      .filter((mark) => mark.row === row && mark.col === col)
      .map(({ digit }) => symbolOf(digit));

  for (const cell of cells) add(cell, { tone: "accent" });
  const ends = links.flatMap(({ from, to }) => [...from, ...to]);
  for (const end of ends) add(end, { lit: symbolsIn(ends, end) });
  for (const mark of eliminations) {
    const struck = symbolsIn(eliminations, mark);
    add(mark, { struck, says: `cannot be ${struck.join(" or ")}` });
  }
  for (const mark of placements) {
    const digit = symbolOf(mark.digit);
    add(mark, { tone: "good", digit, says: `must be ${digit}` });
  }
  return all;
}
