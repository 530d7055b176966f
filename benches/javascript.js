// Times the JavaScript package against @algorithm.ts/sudoku. `benches/run javascript FILE` runs it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { shuffle, solve, solveMany } from "../crates/js/index.js";

const require = createRequire(new URL("../crates/js/", import.meta.url));
const { SudokuSolver } = require("@algorithm.ts/sudoku");

const ROUNDS = 7;

const listed = readFileSync(process.argv[2], "utf8").match(/^[\d.]{81}/gm) ?? [];
const puzzles = listed.map((puzzle, index) => shuffle(puzzle, index));
const peer = new SudokuSolver({ childMatrixWidth: 3 });
// The peer counts digits from 0. Its boards are made outside the timing, and ours inside.
const boards = puzzles.map((puzzle) => [...puzzle].map((cell) => (Number(cell) || 0) - 1));

/** @type {Record<string, () => (string | number[] | undefined)[]>} */
const contenders = {
  "@algorithm.ts/sudoku": () =>
    boards.map((board) => {
      const solution = Array(81).fill(-1);
      peer.solve(board, solution);
      return solution;
    }),
  solveMany: () => solveMany(puzzles).map((row) => row.solution),
  solve: () => puzzles.map((puzzle) => solve(puzzle).solution),
};

const proved = solveMany(puzzles);
assert.ok(proved.length > 0 && proved.every((row) => row.status === "unique"));

/** @type {Record<string, number[]>} */
const times = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, run] of Object.entries(contenders)) {
    const start = performance.now();
    const found = run();
    (times[name] ??= []).push((1000 * (performance.now() - start)) / puzzles.length);
    const texts = found.map((it) => (Array.isArray(it) ? it.map((d) => d + 1).join("") : it));
    assert.deepEqual(
      texts,
      proved.map((row) => row.solution),
      name,
    );
  }
}
const medians = Object.values(times).map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1]);
Object.keys(times).forEach((name, at) => {
  const lead = (medians[0] / medians[at]).toFixed(1);
  console.log(`${name}: ${medians[at].toFixed(1)} µs a puzzle, ${lead} times the peer's speed`);
});
