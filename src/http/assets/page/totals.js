// Shows a file's summary: the headline figures, the chart, and how the file was read.

import { chartRow, find, make } from "./dom.js";
import { KINDS, capital, counted, duration, number, percent, sentence } from "./words.js";

/** @import { Kind, Reading, Row, Summary } from "./types.js" */

/** @type {Row["status"][]} */
const STATUSES = ["unique", "multiple", "unsolvable", "invalid", "undecided", "error"];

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
  const { rows, elapsed_ms, input, correct, wrong, unchecked, duplicates, grades } = summary;
  const figures = {
    Puzzles: number(rows),
    "With one solution": percent(rows && summary.unique / rows),
    "Puzzles per second": number((1000 * rows) / elapsed_ms),
    "Time, with upload": duration(elapsed_ms),
    ...(grades && {
      "Predictions correct": percent(grades.correct / (grades.correct + grades.wrong || 1)),
      "Cells predicted": percent(grades.cell_accuracy),
    }),
  };
  const tiles = Object.entries(figures).map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  );
  find("figures").replaceChildren(...tiles);

  /** @type {Partial<Record<Kind, number>>} */
  const counts = {
    ...Object.fromEntries(STATUSES.map((status) => [status, summary[status]])),
    ...(correct + wrong + unchecked > 0 && { correct, wrong }),
    ...(unchecked > 0 && { unchecked }),
    ...(duplicates !== undefined && { duplicates }),
    ...(grades && { passed: grades.correct, failed: grades.wrong }),
  };
  const bars = Object.entries(counts).map(([kind, count]) => {
    const { name, tone } = KINDS[/** @type {Kind} */ (kind)];
    return chartRow(name, count, rows, tone);
  });
  const warnings = (summary.warnings ?? []).map(({ detail }) => make("li", {}, sentence(detail)));
  find("warnings").replaceChildren(...warnings);
  find("warnings").hidden = warnings.length === 0;
  find("chart").replaceChildren(...bars);
  find("reading").textContent = input ? describe(input) : "";
}

/** @param {Reading} reading */
function describe(reading) {
  const { file_type, member, sheet, layout, compression, size } = reading;
  const { puzzle_column, solution_column, lines_skipped } = reading;
  const facts = [
    file_type,
    member && `“${member}”`,
    sheet && `sheet “${sheet}”`,
    layout && `read as ${LAYOUTS[layout] ?? layout}`,
    compression,
    size && `${size}×${size}`,
    reading.box && `boxes of ${reading.box.join("×")}`,
    puzzle_column && `puzzles in “${puzzle_column}”`,
    solution_column && `solutions in “${solution_column}”`,
    lines_skipped && `${counted(lines_skipped, "line")} skipped`,
  ];
  return capital(facts.filter(Boolean).join(" · "));
}
