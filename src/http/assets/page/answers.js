// Turns each route's answer into a report: words, and marks for the board.

import { BLANK, indexOf, withDigit } from "./cells.js";
import { chartRow, make } from "./dom.js";
import * as words from "./words.js";

/** @import { CellDigit, Hint, Marks, Puzzle, Rating, Repair, Repairs, Report, Solution, Status, Step, Validation } from "./types.js" */

const REPAIR = "Find a repair";

/**
 * @param {Validation} answer
 * @returns {Report}
 */
export function validation({ clues, complete, conflicts }) {
  if (conflicts.length > 0) {
    const items = conflicts.map((conflict) => make("li", {}, words.conflict(conflict)));
    return {
      ...status("invalid"),
      title: words.counted(conflicts.length, "conflict"),
      details: [make("ul", {}, ...items)],
    };
  }
  if (complete)
    return { tone: "good", title: "Complete", text: "Every cell is filled and no rule is broken." };
  if (clues === 0)
    return {
      tone: "plain",
      title: "An empty board",
      text: "Type a puzzle, paste one, or ask for a new one.",
    };
  const text = "No conflicts. Solve it, take a hint, or find out how hard it is.";
  return { tone: "plain", title: `${clues} of 81 cells filled`, text };
}

/**
 * @param {Solution} answer
 * @param {string} board
 * @returns {Report}
 */
export function solve(answer, board) {
  const { solution, other_solution: other = solution, count = 1 } = answer;
  if (!solution || !other) return status(answer.status);
  /** @type {Marks} */
  const marks = new Map();
  for (const [index, digit] of [...solution].entries()) {
    if (digit !== other[index]) {
      const says = `${digit} in one solution, ${other[index]} in another`;
      marks.set(index, { tone: "warn", digit, other: other[index], says });
    } else if (board[index] === BLANK) {
      marks.set(index, { digit, says: `solved as ${digit}` });
    }
  }
  if (answer.status === "unique") {
    const line = make(
      "p",
      { class: "quiet" },
      "As one line:",
      make("br"),
      make("code", {}, solution),
    );
    return { ...status("unique"), marks, details: [line] };
  }
  const differing = [...marks.values()].filter((mark) => mark.other).length;
  return {
    ...status("multiple"),
    title: `${answer.count_exact ? "Exactly" : "At least"} ${words.counted(count, "solution")}`,
    text: `The two shown differ in the ${differing} marked cells. The small digit is the second solution's.`,
    marks,
  };
}

/**
 * @param {Hint} answer
 * @param {string} board
 * @returns {Report}
 */
export function hint(answer, board) {
  if (answer.status !== "unique") return notUnique(answer.status, "A hint");
  const steps = answer.steps ?? [];
  const placed = steps.at(-1)?.placements[0];
  if (!placed) return { tone: "good", title: "Complete", text: "No cell is left to fill." };
  const next = withDigit(board, indexOf(placed), String(placed.digit));
  const lead =
    steps.length > 1
      ? `It takes ${steps.length} steps. Choose one to see it on the board, where r4c2 is row 4, column 2.`
      : "This is the easiest next step.";
  return {
    tone: "accent",
    title: `${placed.digit} goes in ${words.place(placed)}`,
    text: lead,
    choices: steps.map((step) => ({
      title: words.technique(step.technique),
      text: step.explanation,
      marks: stepMarks(step, placed),
      board: next,
    })),
    take: `Place the ${placed.digit}`,
  };
}

/**
 * @param {Step} step
 * @param {CellDigit} goal What the last step places.
 */
function stepMarks({ cells, eliminations }, goal) {
  /** @type {Marks} */
  const marks = new Map(
    cells.map((cell) => [indexOf(cell), { tone: "accent", says: "part of the hint" }]),
  );
  for (const index of new Set(eliminations.map(indexOf))) {
    const digits = eliminations.filter((cell) => indexOf(cell) === index).map(({ digit }) => digit);
    const tone = marks.get(index)?.tone ?? "warn";
    marks.set(index, { tone, struck: digits.join(""), says: `cannot be ${digits.join(" or ")}` });
  }
  const here = marks.get(indexOf(goal));
  const says = `${here?.struck ? `${here.says}; ` : ""}must be ${goal.digit}`;
  marks.set(indexOf(goal), { ...here, tone: "good", digit: String(goal.digit), says });
  return marks;
}

/**
 * @param {Rating} answer
 * @returns {Report}
 */
export function rate({ status, rating, level, lower_bound, techniques = {} }) {
  if (rating === undefined || !level) return notUnique(status, "A rating");
  const most = Math.max(...Object.values(techniques));
  // The API lists them from the easiest.
  const rows = Object.entries(techniques)
    .reverse()
    .map(([name, count]) => chartRow(words.technique(name), count, most, "accent"));
  return {
    tone: "accent",
    title: `${words.capital(level)}, rated ${lower_bound ? "at least " : ""}${rating.toFixed(1)}`,
    text: "The rating is that of its hardest step, estimated on Sukaku Explainer's revised scale.",
    details:
      rows.length > 0
        ? [make("table", { class: "chart", "aria-label": "Steps by technique" }, ...rows)]
        : [],
  };
}

/**
 * @param {Repairs} answer
 * @returns {Report}
 */
export function repair({ repairs = [], detail }) {
  const note = detail ? words.sentence(detail) : "";
  if (repairs.length === 0) return { tone: "warn", title: "No repair found", text: note };
  return {
    tone: "accent",
    title: words.counted(repairs.length, "repair"),
    text: `The smallest come first. ${note}`,
    choices: repairs.map(repairChoice),
    take: "Apply this repair",
  };
}

/** @param {Repair} repair */
function repairChoice({ changes, board, status }) {
  /** @type {Marks} */
  const marks = new Map();
  const phrases = changes.map((change) => {
    const { from, to } = change;
    const says = !from ? `add ${to}` : to ? `change ${from} to ${to}` : `remove ${from}`;
    marks.set(indexOf(change), {
      tone: "good",
      digit: String(to || ""),
      struck: String(from || ""),
      says,
    });
    return `${says} in ${words.place(change)}`;
  });
  const text = `Leaves ${words.KINDS[status].name.toLowerCase()}.`;
  return { title: words.capital(phrases.join("; ")), text, marks, board };
}

/**
 * @param {Puzzle} puzzle
 * @returns {Report}
 */
export function generated({ level, clues, rating }) {
  const text = `It has ${clues} clues and one solution, and is rated ${rating.toFixed(1)}.`;
  return { tone: "plain", title: `A new ${level} puzzle`, text };
}

/**
 * @param {string} title
 * @param {string} detail
 * @returns {Report}
 */
export const failure = (title, detail) => ({ tone: "bad", title, text: words.sentence(detail) });

/**
 * @param {Status} name
 * @returns {Report}
 */
function status(name) {
  const { name: title, tone, meaning: text } = words.KINDS[name];
  const repair = {
    multiple: "Make it unique",
    unsolvable: REPAIR,
    invalid: REPAIR,
    unique: undefined,
    undecided: undefined,
  }[name];
  return { tone, title, text, repair };
}

/**
 * @param {Status} name
 * @param {string} wanted
 */
function notUnique(name, wanted) {
  const report = status(name);
  return { ...report, text: `${report.text} ${wanted} needs a board with exactly one solution.` };
}
