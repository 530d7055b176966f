// Shows a file's summary: the headline figures, the chart, and how the file was read.

import { chartRow, find, make } from "./dom.js";
import { KINDS, capital, counted, duration, number } from "./words.js";

/** @import { Kind, Reading, Summary } from "./types.js" */

/** @type {Kind[]} */
const STATUSES = ["unique", "multiple", "unsolvable", "invalid", "undecided", "error"];
/** @type {Kind[]} */
const CHECKS = ["correct", "wrong"];

/** @type {Record<string, string | undefined>} */
const LAYOUTS = {
  list: "a list",
  table: "a table",
  grids: "grids",
  json: "JSON",
  json_lines: "JSON lines",
};

/** @param {Summary} summary */
export function showTotals(summary) {
  const { rows, elapsed_ms, input } = summary;
  const figures = {
    Puzzles: number(rows),
    "With one solution": `${rows && Math.floor((1000 * summary.unique) / rows) / 10}%`,
    "Puzzles per second": number((1000 * rows) / elapsed_ms),
    "Time, with upload": duration(elapsed_ms),
  };
  const tiles = Object.entries(figures).map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  );
  find("figures").replaceChildren(...tiles);

  const kinds = summary.correct + summary.wrong > 0 ? [...STATUSES, ...CHECKS] : STATUSES;
  const bars = kinds.map((kind) =>
    chartRow(KINDS[kind].name, summary[kind], rows, KINDS[kind].tone),
  );
  find("chart").replaceChildren(...bars);
  find("reading").textContent = input ? describe(input) : "";
}

/** @param {Reading} reading */
function describe({ layout, compression, puzzle_column, solution_column, lines_skipped }) {
  const facts = [
    layout && `read as ${LAYOUTS[layout] ?? layout}`,
    compression,
    puzzle_column && `puzzles in “${puzzle_column}”`,
    solution_column && `solutions in “${solution_column}”`,
    lines_skipped && `${counted(lines_skipped, "line")} skipped`,
  ];
  return capital(facts.filter(Boolean).join(" · "));
}
