// A file's row as a game, and what the list says is wrong with it.

import { ABOUT } from "./address.js";
import { Refusal, readPuzzle } from "./api.js";
import { BLANK, newGame } from "./game.js";
import * as words from "./words.js";

/** @import { Game, Highlight, Kind, Report, Row } from "./types.js" */

const TERMS = "box regions candidates rules variant symbols cages".split(" ");

/**
 * A row's own rules are among its other columns. One that only has the name of a term can't be
 * read as that, and so was not applied.
 * @type {(row: Row, signal: AbortSignal) => Promise<Game>}
 */
export async function gameOf({ puzzle: board = "", fields = {} }, signal) {
  const named = (/** @type {string[]} */ names) =>
    Object.entries(fields).filter(([name, text]) => names.includes(name) && text);
  /** @type {Record<string, string>} */
  let terms = fields.symbols ? { symbols: fields.symbols } : {};
  let read;
  for (const more of [terms, ...named(TERMS).map(([name, text]) => ({ [name]: text }))]) {
    try {
      read = await readPuzzle({ ...terms, ...more, board }, signal);
      terms = { ...terms, ...more };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!read) terms = {};
    }
  }
  const { puzzle } = read ?? (await readPuzzle({ board }, signal));
  delete puzzle.constraints;
  return newGame(puzzle, "edit", Object.fromEntries(named(ABOUT)));
}

/** @type {(row: Row) => Kind} */
export function kindOf({ status, check_detail, grade }) {
  if (status !== "unique") return status;
  return check_detail ? "wrong" : grade === "wrong" ? "failed" : "duplicates";
}

/** @param {Row} row */
export function troubleOf(row) {
  const { status, error, conflicts, check_detail, grade, predicted, duplicate_of } = row;
  const meaning = status === "unique" ? [] : [words.KINDS[status].meaning];
  const graded = predicted
    ? `the prediction has ${words.percent(row.cell_accuracy ?? 0)} of the blanks right`
    : "the prediction gives no answer";
  const causes = [
    ...(error
      ? [error.detail]
      : (conflicts?.map((it) => words.conflict(it, row.fields)) ?? meaning)),
    check_detail,
    grade === "wrong" && graded,
    duplicate_of && `it repeats puzzle ${words.number(duplicate_of)}`,
  ];
  return causes.flatMap((cause) => (cause ? [words.sentence(cause)] : [])).join(" ");
}

/**
 * For a puzzle with one solution: the file's answer or prediction, and where that is wrong.
 * @type {(row: Row, game: Game) => Report}
 */
export function reportOf(row, game) {
  const { name: title, tone } = words.KINDS[kindOf(row)];
  const given = row.check_detail ? row.given_solution : row.grade === "wrong" && row.predicted;
  const right = row.solution ?? "";
  if (!given || given.length !== right.length) return { tone, title, text: troubleOf(row) };
  /** @type {Map<number, Highlight>} */
  const cells = new Map();
  for (const [index, symbol] of [...given].entries()) {
    const digit = symbol.replace(BLANK, "");
    const says = `the file has ${digit || "nothing"}`;
    if (right[index] !== symbol)
      cells.set(index, { tone: "bad", digit, corner: right[index], says });
    else if (game.clues[index] === BLANK) cells.set(index, { digit, says });
  }
  const text = `${troubleOf(row)} The right digit is in the corner of each marked cell.`;
  return { tone, title, text, cells };
}
