// New puzzles of the size, variant and level that are chosen: to play, or on a sheet to print.

import { ask } from "./api.js";
import { findAs, make } from "./dom.js";
import { fetchDrawing, legendOf } from "./drawing.js";
import { capital } from "./words.js";

/** @import { Generated, Puzzle, Report, Terms } from "./types.js" */

/** They fill one page, or three if they are larger than 9×9. */
const SHEET_PUZZLES = 6;

const [size, variant, level] = ["size", "variant", "level"].map((id) =>
  findAs(id, HTMLSelectElement),
);

export function startOrders() {
  const offerVariants = () => {
    for (const option of variant.options)
      option.disabled = option.dataset.sizes?.split(" ").includes(size.value) === false;
    if (variant.selectedOptions[0].disabled) variant.value = "";
  };
  size.addEventListener("change", offerVariants);
  offerVariants();
}

/**
 * For a puzzle of one's own. Regions and cages can only be pasted.
 * @returns {Terms}
 */
export function chosenTerms() {
  const isRule = !["", "jigsaw", "killer"].includes(variant.value);
  return { size: Number(size.value), ...(isRule ? { rules: [{ type: variant.value }] } : {}) };
}

/** @type {(count: number, signal: AbortSignal) => Promise<(Omit<Generated, "puzzle"> & {puzzle: Puzzle})[]>} */
export async function generate(count, signal) {
  const order = { count, size: Number(size.value), level: level.value };
  const { puzzles } = await ask("generate", { ...order, variant: variant.value || null }, signal);
  return puzzles.map((made) => {
    const { puzzle } = made;
    const whole = typeof puzzle === "string" ? { size: order.size, board: puzzle } : puzzle;
    return { ...made, puzzle: whole };
  });
}

/** @type {(signal: AbortSignal) => Promise<Report>} */
export async function makeSheet(signal) {
  const name = `${capital(level.value)} ${size.value}×${size.value} sudoku`;
  const kind = Number(size.value) > 9 ? "puzzles large" : "puzzles";
  const made = await generate(SHEET_PUZZLES, signal);
  /** @param {boolean} solved */
  const drawAll = (solved) =>
    Promise.all(
      made.map(({ puzzle, solution }, place) => {
        const digits = solved ? { board: solution, givens: puzzle.board } : {};
        return fetchDrawing({ ...puzzle, ...digits, title: `No. ${place + 1}` }, signal);
      }),
    );
  const [puzzles, solutions] = await Promise.all([drawAll(false), drawAll(true)]);
  return {
    tone: "good",
    title: `A sheet of ${SHEET_PUZZLES} puzzles`,
    text: "Their solutions are on the last page.",
    offer: { label: "Print it again", run: () => print() },
    sheet: [
      make("h2", {}, name),
      make("p", {}, legendOf(puzzles[0]).join(" ")),
      make("div", { class: kind }, ...puzzles),
      make("h2", { class: "last-page" }, "Solutions"),
      make("div", { class: "solutions" }, ...solutions),
    ],
  };
}
