// What the page says of a game when it has been asked nothing: only what is known of that game.

import { failure, verdict } from "./answers.js";
import { Refusal } from "./api.js";
import { known } from "./facts.js";
import { BLANK, boardOf } from "./game.js";
import { play } from "./state.js";
import * as words from "./words.js";

/** @import { Game, Report, State } from "./types.js" */

/** @type {(state: State) => Report} */
export function statusOf(state) {
  const { game } = state;
  const [validation, proof] = [known(state, "validation"), known(state, "proof")];
  const [isPlay, conflicts] = [game.mode === "play", validation?.answer?.conflicts ?? []];
  const blanks = boardOf(game).split(BLANK).length - 1;
  const toGo = `${words.counted(blanks, "cell")} to go`;

  if (validation?.failure) return failure("Not checked", validation.failure);
  if (conflicts.length > 0) {
    const items = conflicts.map((conflict) => words.conflict(conflict, game.terms));
    const title = words.counted(conflicts.length, "conflict");
    return { tone: "bad", title, text: "", items, status: proof?.answer?.status };
  }
  if (proof?.failure instanceof Refusal && game.terms.constraints) return unapplied(game);
  if (validation?.answer?.complete) {
    const text = "Every cell is filled and no rule is broken.";
    return { tone: "good", title: isPlay ? "Solved!" : "Complete", text, isWon: isPlay };
  }
  if (!isPlay) {
    const clues = game.clues.length - blanks;
    const title = clues ? words.counted(clues, "clue") : "An empty board";
    return { tone: "plain", title, text: "Type the clues row by row, or paste them. Then Play." };
  }
  if (proof?.failure) return failure("Not checked", proof.failure);
  if (proof?.answer && proof.answer.status !== "unique") {
    const report = verdict(proof.answer.status);
    return { ...report, text: `${report.text} ${toGo}.` };
  }
  const text = validation && proof ? "No conflicts. Choose a cell, then a digit." : "";
  return { tone: "plain", title: toGo, text };
}

/** @type {(game: Game) => Report} */
function unapplied(game) {
  const { constraints = [], ...terms } = game.terms;
  return {
    tone: "warn",
    title: "Some rules are not checked",
    text: "Without these, the puzzle has no single solution, so it gets no hints:",
    items: constraints,
    offer: { label: "Leave them out", run: () => play({ ...game, terms }) },
  };
}
