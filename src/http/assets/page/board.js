// The board's half of the page: holds the board, and asks the API about it.

import { addressedBoard, linkTo, remember } from "./address.js";
import * as answers from "./answers.js";
import { ask, detailOf, latestOnly } from "./api.js";
import { EMPTY, indexOf, withDigit } from "./cells.js";
import { find, findAs, make, onClick } from "./dom.js";
import { drawGrid, startGrid } from "./grid.js";
import { startPaste } from "./paste.js";
import { focusReport, showReport, showWaiting } from "./report.js";
import { number } from "./words.js";

/** @import { Marks, Report, Row } from "./types.js" */

/** @typedef {(signal: AbortSignal) => Promise<Report>} Question */

const FIRST_PUZZLE =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const COUNT_LIMIT = 1000;

let board = EMPTY;
/** @type {Set<number>} */
let conflicting = new Set();
/** @type {Marks} */
let marks = new Map();

const nextQuestion = latestOnly();
const nextCheck = latestOnly();
const draw = () => drawGrid(board, conflicting, marks);

export function startBoard() {
  startGrid(
    (index, digit) => report(() => setBoard(withDigit(board, index, digit), "edit")),
    paste,
  );
  startPaste(paste, (next) => report(() => setBoard(next, "new")));
  draw();

  onClick("solve", () => report(solve));
  onClick("hint", () =>
    report(async (signal) => answers.hint(await ask("hint", { board }, signal), board)),
  );
  onClick("rate", () =>
    report(async (signal) => answers.rate(await ask("rate", { board }, signal))),
  );
  onClick("generate", () => report(generate));
  onClick("clear", () => report(() => setBoard(EMPTY, "new")));
  onClick("share", () => report(share));

  addEventListener("hashchange", followAddress);
  followAddress();
}

/**
 * Puts a file's row on the board and solves it.
 * @param {Row & {puzzle: string}} row
 */
export function openRow({ puzzle, line, check_detail }) {
  find("board").scrollIntoView();
  focusReport();
  report(async (signal) => {
    const checked = await setBoard(puzzle, "new");
    const solved = conflicting.size > 0 ? checked : await solve(signal);
    const flaw = check_detail ? ` The file's solution is wrong: ${check_detail}.` : "";
    return { ...solved, text: `${solved.text} This is line ${number(line)} of the file.${flaw}` };
  });
}

/**
 * Shows the answer to a question, unless a newer one has been asked by then.
 * @param {Question} question
 */
async function report(question, failureTitle = "No answer") {
  const signal = nextQuestion();
  showWaiting();
  const answer = await question(signal).catch((error) =>
    answers.failure(failureTitle, detailOf(error)),
  );
  if (signal.aborted) return;
  showReport(answer, {
    onMarks(next) {
      marks = next;
      draw();
    },
    onTake: (next) => report(() => setBoard(next, "new")),
    onRepair: () =>
      report(async (signal) => answers.repair(await ask("repair", { board }, signal))),
  });
}

/**
 * Changes the board at once, and lights its conflicts when they are known.
 * @param {string} next
 * @param {"edit" | "new"} change
 */
async function setBoard(next, change) {
  // Conflicts in cells that stay are kept meanwhile, so that they do not flicker.
  conflicting = new Set(
    [...conflicting].filter((index) => change === "edit" && next[index] === board[index]),
  );
  board = next;
  marks = new Map();
  draw();
  remember(board, change);
  const validation = await ask("validate", { board }, nextCheck());
  conflicting = new Set(validation.conflicts.flatMap(({ cells }) => cells.map(indexOf)));
  draw();
  return answers.validation(validation);
}

function followAddress() {
  const text = addressedBoard() ?? FIRST_PUZZLE;
  const plain = text.replaceAll("0", ".");
  // Our own links need no reading, so the board is there before any button can be pressed.
  if (/^[1-9.]{81}$/.test(plain)) report(() => setBoard(plain, "edit"));
  else read(text, "edit", "The link holds no board");
}

/** @param {string} text */
const paste = (text) => read(text, "new", "That is not a board");

/**
 * @param {string} text A board in any form that the API reads.
 * @param {"edit" | "new"} change
 * @param {string} failureTitle
 */
function read(text, change, failureTitle) {
  report(
    async (signal) => setBoard((await ask("validate", text, signal)).board, change),
    failureTitle,
  );
}

/** @type {Question} */
async function solve(signal) {
  return answers.solve(await ask("solve", { board, count_limit: COUNT_LIMIT }, signal), board);
}

/** @type {Question} */
async function generate(signal) {
  const { puzzles } = await ask(
    "generate",
    { level: findAs("level", HTMLSelectElement).value },
    signal,
  );
  await setBoard(puzzles[0].puzzle, "new");
  return answers.generated(puzzles[0]);
}

/** @type {Question} */
async function share() {
  const link = linkTo(board);
  const details = [make("p", {}, make("code", {}, link))];
  try {
    await navigator.clipboard.writeText(link);
    return { tone: "good", title: "Link copied", text: "It opens this board.", details };
  } catch {
    // Browsers give no clipboard to a page that came over plain HTTP from another machine.
    return { tone: "plain", title: "Copy this link", text: "It opens this board.", details };
  }
}
