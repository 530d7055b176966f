// The board's half of the page: asks the API about the game, and puts the answers in the state.

import { linkTo, linkedGame, remember } from "./address.js";
import * as answers from "./answers.js";
import { ask, latestOnly } from "./api.js";
import { startBook } from "./book.js";
import { find, onClick } from "./dom.js";
import { learn } from "./facts.js";
import { BLANK, boardOf, emptyGame, newGame, puzzleOf, seenFrom } from "./game.js";
import { drawGrid, focusGrid } from "./grid.js";
import * as hints from "./hint.js";
import { drawKeys, startKeys } from "./keys.js";
import { chosenOrder, chosenTerms, generate, startOrders } from "./orders.js";
import { openPasteDialog, readPasted, startPaste } from "./paste.js";
import { drawReport, startReport } from "./report.js";
import { gameOf, reportOf } from "./row.js";
import { begin, play, state, update, watch } from "./state.js";
import { rowName } from "./words.js";

/** @import { Game, Report, Row } from "./types.js" */

/**
 * It may end with a move, after which it must wait for nothing more.
 * @typedef {(game: Game, signal: AbortSignal) => Promise<Report | void>} Question
 */

const COUNT_LIMIT = 1000;

const nextQuestion = latestOnly();

export function startBoard() {
  for (const view of [drawGrid, drawKeys, drawReport]) {
    view(state);
    watch(view);
  }
  watch(({ game }, before) => {
    if (game === before?.game) return;
    nextQuestion();
    learn();
  });
  watch(remember);

  startKeys();
  startReport(() => report(repair));
  startOrders();
  startBook((made) => update({ report: made, choice: 0 }));
  startPaste(
    (text) =>
      report(async (_, signal) => open(await readPasted(text, signal)), "That is not a board"),
    open,
  );
  onClick("solve", () => report(solve));
  onClick("rate", () => report(rate));
  onClick("fill", () => report(fillMarks));
  onClick("sudokupad", () => report(share, "No link"));
  onClick("hint", () => {
    if (state.game.mode === "edit") play({ ...state.game, mode: "play" });
    report(hint);
  });
  onClick("generate", () => report(newPuzzle, "No new puzzle"));
  onClick("own", enterOwn);
  onClick("share", copyLink);

  addEventListener("online", learn);
  addEventListener("resize", () => drawGrid(state, state));
  addEventListener("hashchange", followAddress);
  followAddress();
}

/**
 * Puts a file's row on the board, and shows what the list says is wrong with it.
 * @param {Row} row
 * @param {() => void} goBack
 */
export async function openRow(row, goBack) {
  if (!row.puzzle) return openPasteDialog(row.text ?? "", row.error?.detail);
  await report(async (_, signal) => {
    const game = await gameOf(row, signal);
    const found = row.status === "unique" ? reportOf(row, game) : await solve(game, signal);
    begin(game);
    const text = `${found?.text} This is ${rowName(row)} of the file.`;
    return found && { ...found, text, offer: { label: "Back to the list", run: goBack } };
  });
  // Only now, so that the browser's Back button returns to the list.
  find("board").scrollIntoView();
  find("report").focus({ preventScroll: true });
}

/**
 * Shows the answer to a question, unless the game has changed or another was asked by then.
 * @param {Question} question
 */
async function report(question, failureTitle = "No answer") {
  const signal = nextQuestion();
  update({ waiting: true });
  learn();
  let found;
  try {
    found = await question(state.game, signal);
  } catch (error) {
    if (signal.aborted) return;
    found = answers.failure(failureTitle, error);
  }
  update({ report: found ?? undefined, choice: 0, waiting: false });
}

const followAddress = () =>
  report(
    async (_, signal) =>
      play(await linkedGame(location.hash.slice(1), signal), { past: [], cursor: 0 }),
    "The link holds no board",
  );

/** @param {Awaited<ReturnType<typeof readPasted>>} read */
function open({ game, warnings }) {
  const report = warnings?.length ? answers.warned(warnings) : undefined;
  begin(game, { report });
  return report;
}

function enterOwn() {
  const terms = chosenTerms();
  if (!terms)
    return openPasteDialog("", "cages and regions can't be typed; paste a link that has them");
  begin(emptyGame(terms));
  focusGrid();
}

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
async function share(game, signal) {
  const [title, author] = [game.about.title, game.about.author].map(
    (it) => it && [...it].slice(0, 200).join(""),
  );
  return answers.shared(await ask("share", { ...puzzleOf(game), title, author }, signal));
}

/** @type {Question} */
async function hint(game, signal) {
  const board = boardOf(game);
  const [answer, open] = await Promise.all([
    ask("hint", { board, givens: puzzleOf(game) }, signal),
    openMarks(game, board, signal),
  ]);
  if (answer.mistakes) return hints.mistakes(answer.mistakes, game);
  return answer.steps
    ? hints.steps(answer.steps, open, game)
    : answers.notUnique(answer.status, "A hint");
}

/**
 * Fills the cells that have no marks, with those too that the player's digits hide.
 * @type {Question}
 */
async function fillMarks(game, signal) {
  const board = boardOf(game);
  const [now, atStart] = await Promise.all(
    [board, game.clues].map((it) => openMarks(game, it, signal)),
  );
  const marks = game.marks.map((own, index) => {
    const hidden = seenFrom(game, index, board);
    const isKept = (/** @type {string} */ symbol) =>
      board[index] !== BLANK || now[index].includes(symbol) || hidden.includes(symbol);
    return own || [...atStart[index]].filter(isKept).join("");
  });
  play({ ...game, marks });
}

/**
 * For each blank, the digits that the board leaves it.
 * @type {(game: Game, board: string, signal: AbortSignal) => Promise<string[]>}
 */
async function openMarks({ terms }, board, signal) {
  const { candidates = [] } = await ask("validate", { ...terms, board, marks: true }, signal);
  return candidates.map((open, index) => (board[index] === BLANK ? open : ""));
}

/** @type {Question} */
async function newPuzzle(_, signal) {
  const [made] = await generate(chosenOrder(), signal);
  begin(newGame(made.puzzle));
  focusGrid();
  return answers.generated(made);
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(linkTo(state.game));
    update({ notice: { text: "Link copied. It opens this game as it stands." } });
  } catch {
    // Browsers give no clipboard to a page that came over plain HTTP from another machine.
    update({ notice: { text: "Copy the link from the address bar. It opens this game." } });
  }
}
