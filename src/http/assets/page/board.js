// The board's half of the page: asks the API about the game, and puts the answers in the state.

import { addressedGame, linkTo, remember } from "./address.js";
import * as answers from "./answers.js";
import { ask, detailOf, latestOnly, readPuzzle } from "./api.js";
import { find, onClick } from "./dom.js";
import { fetchDrawing } from "./drawing.js";
import { BLANK, boardOf, emptyGame, indexOf, isClassic, newGame } from "./game.js";
import { drawGrid, focusGrid } from "./grid.js";
import * as hints from "./hint.js";
import { drawKeys, startKeys } from "./keys.js";
import { chosenTerms, generate, makeSheet, startOrders } from "./orders.js";
import { openPasteDialog, startPaste } from "./paste.js";
import { drawReport, startReport } from "./report.js";
import { begin, play, state, update, watch } from "./state.js";
import { rowName } from "./words.js";

/** @import { Game, Report, Row } from "./types.js" */

/**
 * It may end with a move, after which it must wait for nothing more.
 * @typedef {(game: Game, signal: AbortSignal) => Promise<Report | void>} Question
 */

const COUNT_LIMIT = 1000;
const TERMS = "size box regions candidates rules variant symbols cages constraints".split(" ");

/** @type {Record<string, string | undefined>} */
const REPAIRS = {
  multiple: "Make it unique",
  unsolvable: "Find a repair",
  invalid: "Find a repair",
};

const nextQuestion = latestOnly();
const nextCheck = latestOnly();
const nextDrawing = latestOnly();

export function startBoard() {
  for (const view of [drawGrid, drawKeys, drawReport]) {
    view(state);
    watch(view);
  }
  watch(({ game }, before) => {
    if (game === before?.game) return;
    nextQuestion();
    check();
  });
  watch(remember);

  startKeys();
  startReport();
  startOrders();
  startPaste((text) => report(paste(text), "That is not a board"), open);
  onClick("solve", () => report(solve));
  onClick("rate", () => report(rate));
  onClick("fill", () => report(fillMarks));
  onClick("hint", () => {
    if (state.game.mode === "edit") play({ ...state.game, mode: "play" });
    report(hint);
  });
  onClick("generate", () => report(newPuzzle, "No new puzzle"));
  onClick("print", async () => {
    await report((_, signal) => makeSheet(signal), "No sheet");
    if (state.report?.sheet) print();
  });
  onClick("own", () => {
    begin(emptyGame(chosenTerms()));
    focusGrid();
  });
  onClick("share", share);

  addEventListener("online", check);
  addEventListener("hashchange", followAddress);
  followAddress();
}

/**
 * Puts a file's row on the board, and shows what is wrong with it.
 * @param {Row} row
 * @param {() => void} goBack
 */
export async function openRow(row, goBack) {
  const { puzzle } = row;
  if (!puzzle) return openPasteDialog(row.text ?? "", row.error?.detail);
  await report(async (_, signal) => {
    const game = newGame(
      (await readPuzzle({ ...termsOf(row), board: puzzle }, signal)).puzzle,
      "edit",
    );
    const found = row.check_detail ? answers.wrongAnswer(row, game) : await solve(game, signal);
    begin(game);
    const text = `${found?.text} This is ${rowName(row)} of the file.`;
    return found && { ...found, text, offer: { label: "Back to the list", run: goBack } };
  });
  // Only now, so that the browser's Back button returns to the list.
  find("board").scrollIntoView();
  find("report").focus({ preventScroll: true });
}

/**
 * A row's own size and rules are among its other columns. Rules in prose were not applied.
 * @param {Row} row
 */
function termsOf({ fields = {} }) {
  const isTerm = (/** @type {string[]} */ [name, text]) =>
    TERMS.includes(name) && text && (name !== "rules" || text.startsWith("["));
  return Object.fromEntries(Object.entries(fields).filter(isTerm));
}

/**
 * Shows the answer to a question, unless the game has changed or another was asked by then.
 * @param {Question} question
 */
async function report(question, failureTitle = "No answer") {
  const signal = nextQuestion();
  update({ waiting: true });
  if (state.checked !== state.game || state.status.isFailure) check();
  let found;
  try {
    found = await question(state.game, signal);
  } catch (error) {
    if (signal.aborted) return;
    found = answers.failure(failureTitle, detailOf(error));
  }
  const label = isClassic(state.game) && REPAIRS[found?.status ?? ""];
  const offer = label ? { label, run: () => report(repair) } : undefined;
  update({ report: found ? { offer, ...found } : undefined, choice: 0, waiting: false });
}

/** Fetches what follows from every game: its conflicts, and the drawing of its rules. */
async function check() {
  const [{ game }, signal] = [state, nextCheck()];
  try {
    const question = { ...game.terms, board: boardOf(game) };
    const [answer] = await Promise.all([ask("validate", question, signal), draw(game)]);
    const conflicts = answer.conflicts.flatMap(({ cells }) => cells.map((at) => indexOf(game, at)));
    signal.throwIfAborted();
    update({ checked: game, conflicts, status: answers.validation(answer, game) });
  } catch (error) {
    const status = { ...answers.failure("Not checked", detailOf(error)), isFailure: true };
    if (!signal.aborted) update({ checked: game, conflicts: [], status });
  }
}

/** @param {Game} game */
async function draw(game) {
  const terms = JSON.stringify(game.terms);
  const signal = nextDrawing();
  if (terms === state.drawing?.terms) return;
  const svg = await fetchDrawing({ ...game.terms, candidates: undefined }, signal);
  update({ drawing: { terms, svg } });
}

const followAddress = () =>
  report(
    async (_, signal) => play(await addressedGame(signal), { past: [], cursor: 0, conflicts: [] }),
    "The link holds no board",
  );

/** @param {Awaited<ReturnType<typeof readPuzzle>>} read */
function open({ puzzle, warnings }) {
  const report = warnings?.length ? answers.warned(warnings) : undefined;
  begin(newGame(puzzle), { report });
  return report;
}

/** @type {(text: string) => Question} */
const paste = (text) => async (_, signal) => open(await readPuzzle(text, signal));

/** @param {Game} game */
const puzzleOf = ({ terms, clues }) => ({ ...terms, board: clues });

/** @type {Question} */
async function solve(game, signal) {
  const question = { ...puzzleOf(game), count_limit: COUNT_LIMIT };
  return answers.solve(await ask("solve", question, signal), game);
}

/** @type {Question} */
const rate = async (game, signal) => answers.rate(await ask("rate", puzzleOf(game), signal));

/** @type {Question} */
const repair = async (game, signal) =>
  answers.repair(await ask("repair", puzzleOf(game), signal), game);

/** @type {Question} */
async function hint(game, signal) {
  const candidates = game.marks.map((marks) => marks || null);
  const question = { board: boardOf(game), givens: puzzleOf(game), candidates };
  const [answer, open] = await Promise.all([
    ask("hint", question, signal),
    openMarks(game, signal),
  ]);
  if (answer.mistakes) return hints.mistakes(answer.mistakes, game);
  if (!answer.steps || !answer.candidates) return answers.notUnique(answer.status, "A hint");
  return hints.steps(answer.steps, open, answer.candidates, game);
}

/** @type {Question} */
async function fillMarks(game, signal) {
  play({ ...game, marks: await openMarks(game, signal) });
}

/**
 * For each blank, the digits that the board leaves it and that the player has not rubbed out.
 * @type {(game: Game, signal: AbortSignal) => Promise<string[]>}
 */
async function openMarks(game, signal) {
  const board = boardOf(game);
  const { candidates = [] } = await ask("validate", { ...game.terms, board, marks: true }, signal);
  return game.marks.map((own, index) => {
    const open = board[index] === BLANK ? [...candidates[index]] : [];
    return open.filter((symbol) => !own || own.includes(symbol)).join("");
  });
}

/** @type {Question} */
async function newPuzzle(_, signal) {
  const [made] = await generate(1, signal);
  begin(newGame(made.puzzle));

  focusGrid();
  return answers.generated(made);
}

async function share() {
  try {
    await navigator.clipboard.writeText(linkTo(state.game));
    update({ notice: { text: "Link copied. It opens this game as it stands." } });
  } catch {
    // Browsers give no clipboard to a page that came over plain HTTP from another machine.
    update({ notice: { text: "Copy the link from the address bar. It opens this game." } });
  }
}
