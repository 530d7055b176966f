// Turns each route's answer into a report: words, and highlights for the board.

import { detailOf } from "./api.js";
import { chartRow, make } from "./dom.js";
import { BLANK, boardOf, indexOf } from "./game.js";
import * as words from "./words.js";

/** @import { Choice, Game, Generated, Highlight, Links, Rating, Repair, Repairs, Report, Solution, Status, Warning } from "./types.js" */

/**
 * @param {Solution} answer To the game's clues.
 * @param {Game} game
 * @returns {Report}
 */
export function solve(answer, game) {
  const { solution, other_solution: other = solution, count = 1 } = answer;
  if (!solution || !other) return verdict(answer.status);
  const board = boardOf(game);
  /** @type {Map<number, Highlight>} */
  const cells = new Map();
  for (const [index, digit] of [...solution].entries()) {
    if (digit !== other[index]) {
      const says = `${digit} in one solution, ${other[index]} in another`;
      cells.set(index, { tone: "warn", digit, corner: other[index], says });
    } else if (digit !== board[index]) {
      const isWrong = board[index] !== BLANK && answer.status === "unique";
      const wrong = isWrong ? { tone: /** @type {const} */ ("bad"), corner: board[index] } : {};
      cells.set(index, { ...wrong, digit, says: `solved as ${digit}` });
    }
  }
  const marked = [...cells.values()].filter(({ corner }) => corner).length;
  if (answer.status === "unique") {
    const report = verdict("unique");
    const note = marked ? " Where yours differs, your digit is in the corner." : "";
    return { ...report, text: report.text + note, cells, details: [make("code", {}, solution)] };
  }
  return {
    ...verdict("multiple"),
    title: `${answer.count_exact ? "Exactly" : "At least"} ${words.counted(count, "solution")}`,
    text: `The two shown differ in the ${marked} marked cells. The small digit is the second solution's.`,
    cells,
  };
}

/**
 * @param {Rating} answer
 * @returns {Report}
 */
export function rate({ status, rating, level, lower_bound, techniques = {} }) {
  if (!level) return notUnique(status, "A rating");
  const most = Math.max(...Object.values(techniques));
  // The API lists them from the easiest.
  const rows = Object.entries(techniques)
    .reverse()
    .map(([name, count]) => chartRow(words.technique(name), count, most, "accent"));
  const chart = make("table", { class: "chart", "aria-label": "Steps by technique" }, ...rows);
  const figure = `, rated ${lower_bound ? "at least " : ""}${rating?.toFixed(1)}`;
  const scale = ", on Sukaku Explainer's revised scale";
  return {
    tone: "accent",
    title: words.capital(level) + (rating === undefined ? "" : figure),
    text: `That is the puzzle's hardest step${rating === undefined ? "" : scale}.`,
    details: rows.length > 0 ? [chart] : [],
  };
}

/**
 * @param {Repairs} answer To the game's clues.
 * @param {Game} game
 * @returns {Report}
 */
export function repair({ repairs = [], detail }, game) {
  const text = detail ? words.sentence(detail) : "";
  if (repairs.length === 0) return { tone: "warn", title: "No repair found", text };
  const choices = repairs.map((repair) => repairChoice(repair, game));
  const title = words.counted(repairs.length, "repair");
  return { tone: "accent", title, text, choices, take: "Apply it" };
}

/**
 * @param {Repair} repair
 * @param {Game} game
 * @returns {Choice}
 */
function repairChoice({ changes, board, status }, game) {
  /** @type {Map<number, Highlight>} */
  const cells = new Map();
  const phrases = changes.map((change) => {
    const { from, to } = change;
    const says = !from ? `add ${to}` : to ? `change ${from} to ${to}` : `remove ${from}`;
    const [digit, corner] = [String(to || ""), String(from || "")];
    cells.set(indexOf(game, change), { tone: "good", digit, corner, says });
    return `${says} in ${words.place(change)}`;
  });
  return {
    title: words.capital(phrases.join("; ")),
    text: `That leaves ${words.KINDS[status].name.toLowerCase()}.`,
    cells,
    move: (game) => ({ ...game, clues: board }),
  };
}

/**
 * @param {Generated} puzzle
 * @returns {Report}
 */
export function generated({ level, clues, rating }) {
  const rated = rating === undefined ? "" : `, and is rated ${rating.toFixed(1)}`;
  const text = `It has ${words.counted(clues, "clue")} and one solution${rated}.`;
  return { tone: "plain", title: `A new ${level} puzzle`, text };
}

/** @type {(warnings: Warning[]) => Report} */
export const warned = (warnings) => ({
  tone: "warn",
  title: "Not all of it was used",
  text: "",
  items: warnings.map(({ detail }) => words.sentence(detail)),
});

/** @type {(links: Links) => Report} */
export function shared({ sudokupad, warnings = [] }) {
  const link = { href: sudokupad, target: "_blank", rel: "noreferrer" };
  return {
    tone: "accent",
    title: "In SudokuPad",
    text: warnings.length ? "It shows some of the rules without checking them." : "",
    details: [make("a", link, "Open this puzzle at sudokupad.app")],
  };
}

/** @type {(title: string, error: unknown) => Report} */
export const failure = (title, error) => ({
  tone: "bad",
  title,
  text: words.sentence(detailOf(error)),
});

/** @type {(name: Status, wanted: string) => Report} */
export function notUnique(name, wanted) {
  const report = verdict(name);
  return { ...report, text: `${report.text} ${wanted} needs a puzzle with exactly one solution.` };
}

/** @type {(name: Status) => Report} */
export function verdict(name) {
  const { name: title, tone, meaning: text } = words.KINDS[name];
  return { tone, title, text, status: name };
}
