// Lays a book's puzzles out on pages: any rules, the puzzles, and then their solutions.

import { make } from "./dom.js";
import { fetchDrawing, legendOf } from "./drawing.js";

/** @import { Puzzle, Watch } from "./types.js" */

/** @typedef {{puzzle: Puzzle, solution: string, name: string}} Entry */

const MOST_TO_A_PAGE = 6;

/**
 * @param {Entry[]} entries
 * @param {number} wanted How many puzzles to a page.
 * @param {Watch} watch
 */
export async function layOut(entries, wanted, { signal, onProgress }) {
  const [puzzles, solutions] = /** @type {SVGSVGElement[][]} */ ([[], []]);
  for (const [place, { puzzle, solution, name }] of entries.entries()) {
    onProgress({ stage: "Drawing", detail: `${place + 1} of ${entries.length}` });
    const title = [place + 1, name].filter(Boolean).join(" · ");
    const solved = { board: solution, givens: puzzle.board, title: `Solution ${place + 1}` };
    [puzzles[place], solutions[place]] = await Promise.all(
      [{ title }, solved].map((more) =>
        fetchDrawing({ ...puzzle, ...more, style: "print" }, signal),
      ),
    );
  }
  // Any smaller, their cages' totals and their like would be under 7 points.
  const hasSmallType = (/** @type {SVGSVGElement} */ svg, /** @type {number} */ place) =>
    entries[place].puzzle.size > 9 && svg.querySelector(":scope > text") !== null;
  const most = puzzles.some(hasSmallType) ? 2 : MOST_TO_A_PAGE;
  const leaves = [
    ...rules(puzzles),
    ...pages(puzzles, Math.min(wanted, most)),
    ...pages(solutions, most),
  ];
  return { leaves, isEnlarged: wanted > most };
}

/** @type {(pictures: SVGSVGElement[], per: number) => HTMLElement[]} */
const pages = (pictures, per) =>
  Array.from({ length: Math.ceil(pictures.length / per) }, (_, page) =>
    make(
      "div",
      { class: "leaf", "data-per": String(per) },
      ...pictures.slice(page * per, (page + 1) * per),
    ),
  );

/**
 * Neighbours with the same rules share an entry.
 * @param {SVGSVGElement[]} puzzles
 */
function rules(puzzles) {
  const legends = puzzles.map((svg) => legendOf(svg).join(" "));
  const parts = legends.flatMap((legend, first) => {
    if (!legend || legend === legends[first - 1]) return [];
    let end = first + 1;
    while (legends[end] === legend) end++;
    const name = end > first + 1 ? `Puzzles ${first + 1} to ${end}` : `Puzzle ${end}`;
    return [make("h3", {}, name), make("p", {}, legend)];
  });
  return parts.length > 0
    ? [make("div", { class: "rules" }, make("h2", {}, "Rules"), ...parts)]
    : [];
}
