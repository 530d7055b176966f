// Turns a hint into a report: the player's mistakes, or steps to follow on the board.

import { erased, indexOf, symbolOf, withEntry, without } from "./game.js";
import * as words from "./words.js";

/** @import { Cell, CellDigit, Choice, Game, Highlight, Report, Step } from "./types.js" */

/** These are seen from the digits alone, and marks would only hide them. */
const WITHOUT_MARKS = ["full_house", "hidden_single"];

/** @type {(cells: Cell[], game: Game) => Report} */
export function mistakes(cells, game) {
  const places = cells.map((cell) => indexOf(game, cell));
  const says = (/** @type {number} */ index) => `${game.entries[index]} is wrong`;
  const phrases = cells.map((cell, at) => `In ${words.place(cell)}, ${says(places[at])}.`);
  return {
    tone: "bad",
    title: words.counted(cells.length, "mistake"),
    text: phrases.join(" "),
    cells: new Map(places.map((index) => [index, { tone: "bad", says: says(index) }])),
    take: cells.length > 1 ? "Erase them" : "Erase it",
    move: (game) => places.reduce(erased, game),
    cursor: places[0],
  };
}

/**
 * The steps are found from the digits alone, since a player's marks may be only some of a cell's
 * candidates. Those that their marks show to be done are passed over.
 * @param {Step[]} all
 * @param {string[]} open Each cell's candidates before the first step.
 * @param {Game} game
 * @returns {Report}
 */
export function steps(all, open, game) {
  const placed = all.at(-1)?.placements[0];
  if (!placed) return { tone: "good", title: "Complete", text: "No cell is left to fill." };
  const cursor = indexOf(game, placed);
  const stages = [open];
  for (const step of all) stages.push(ruledOut(game, stages[stages.length - 1], step.eliminations));
  const left = stages[all.length];
  const isDone = (/** @type {CellDigit} */ mark) => {
    const index = indexOf(game, mark);
    return (
      !game.marks[index].includes(symbolOf(mark.digit)) && !without(left[index], game.marks[index])
    );
  };

  /** @param {Game} game What the steps rule out is pencilled in, so that the next hint passes it over. */
  function move(game) {
    const marks = game.marks.map((own, index) => {
      const gone = without(open[index], left[index]);
      return gone ? without(own || open[index], gone) : own;
    });
    return withEntry({ ...game, marks }, cursor, symbolOf(placed?.digit ?? 0));
  }

  const shown = all.filter(
    (step) => step.placements.length > 0 || !step.eliminations.every(isDone),
  );
  const showsMarks = all.length > 1 || !WITHOUT_MARKS.includes(all[0].technique);
  const choices = shown
    .flatMap((step) => choicesOf(step, showsMarks ? stages[all.indexOf(step)] : undefined, game))
    .map((choice) => ({ ...choice, move, cursor }));
  const take = choices.length > 1 ? "Place the digit" : `Place the ${symbolOf(placed.digit)}`;
  return { tone: "accent", title: "A hint", text: "", choices, take, marksBefore: game.marks };
}

/** @type {(game: Game, marks: string[], eliminations: CellDigit[]) => string[]} */
const ruledOut = (game, marks, eliminations) =>
  eliminations.reduce((marks, mark) => {
    const index = indexOf(game, mark);
    return marks.with(index, without(marks[index], symbolOf(mark.digit)));
  }, marks);

/**
 * A supposition is shown move by move, with the digits that it would place, and then its upshot.
 * @type {(step: Step, marks: string[] | undefined, game: Game) => Choice[]}
 */
function choicesOf(step, marks, game) {
  const { moves = [], links, eliminations } = step;
  const title = words.technique(step.technique);
  const supposed = moves.map((move, place) => {
    const cells = highlights({ ...move, placements: [] }, game);
    for (const mark of moves.slice(0, place + 1).flatMap((move) => move.placements)) {
      const digit = symbolOf(mark.digit);
      cells.set(indexOf(game, mark), { tone: "warn", digit, says: `would be ${digit}` });
    }
    return { title: `${title}, move ${place + 1}`, text: move.explanation, cells, marks };
  });
  const upshots = eliminations.map(
    (mark) => `So ${words.place(mark)} is not ${symbolOf(mark.digit)}.`,
  );
  const text = moves.length > 0 && upshots.length > 0 ? upshots.join(" ") : step.explanation;
  return [...supposed, { title, text, cells: highlights(step, game), links, marks }];
}

/**
 * @param {Pick<Step, "cells" | "eliminations" | "placements" | "links">} step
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
