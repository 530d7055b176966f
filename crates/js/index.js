// Each function takes its route's options, and returns its route's reply.

import { call } from "./wasm.js";

export { InputError } from "./wasm.js";

/** @typedef {import("./openapi.js").components["schemas"]} Schemas */
/** @typedef {Schemas["BoardInput"] | Uint8Array} Board */
/** @typedef {Schemas["Rule"]} Rule */
/**
 * @template {keyof Schemas} Request
 * @typedef {Omit<Schemas[Request], "board"> & {work_limit?: number}} Options
 */
/**
 * @typedef {object} Row
 * @property {Schemas["Status"] | "error"} status
 * @property {string} [solution]
 * @property {Schemas["Warning"][]} [warnings]
 * @property {Schemas["Warning"]} [error] Why the row can't be read, or was refused.
 */

const randomSeed = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

/**
 * Checks a board against the rules. With `givens`, also finds a player's mistakes.
 * @param {Board} board
 * @param {Options<"ValidateRequest">} [options]
 * @returns {Schemas["Validation"]}
 */
export const validate = (board, options) => call("validate", [board], options);

/**
 * Solves a board, and proves whether the solution is the only one.
 * @param {Board} board
 * @param {Options<"SolveRequest">} [options]
 * @returns {Schemas["Solution"]}
 */
export const solve = (board, options) => call("solve", [board], options);

/**
 * Explains the easiest way to the next digit.
 * @param {Board} board
 * @param {Options<"HintRequest">} [options]
 * @returns {Schemas["Hint"]}
 */
export const hint = (board, options) => call("hint", [board], options);

/**
 * Rates a puzzle by its hardest step.
 * @param {Board} board
 * @param {Options<"RateRequest">} [options]
 * @returns {Schemas["Difficulty"]}
 */
export const rate = (board, options) => call("rate", [board], options);

/**
 * Finds the fewest changes that give a board one solution.
 * @param {Board} board
 * @param {Options<"RepairRequest">} [options]
 * @returns {Schemas["Repairs"]}
 */
export const repair = (board, options) => call("repair", [board], options);

/**
 * Finds the digits that each cell has in some solution, and the clues that are not needed.
 * @param {Board} board
 * @param {Options<"AnalyzeRequest">} [options]
 * @returns {Schemas["Analysis"]}
 */
export const analyze = (board, options) => call("analyze", [board], options);

/**
 * Draws a puzzle with its rules, as SVG.
 * @param {Board} board
 * @param {Options<"RenderRequest">} [options]
 * @returns {string}
 */
export const render = (board, options) => call("render", [board], options);

/**
 * Makes links that open a puzzle in SudokuPad and f-puzzles.
 * @param {Board} board
 * @param {Options<"ShareRequest">} [options]
 * @returns {Schemas["Links"]}
 */
export const share = (board, options) => call("share", [board], options);

/**
 * Makes puzzles, each with one solution. A seed gives the server's puzzles of the same release.
 * @param {Schemas["GenerateRequest"]} [options]
 * @returns {Schemas["Generated"]}
 */
export const generate = (options) =>
  call("generate", [], { ...options, seed: options?.seed ?? randomSeed() });

/**
 * Solves and proves each board, faster than one at a time. A bad row harms no other.
 * @param {Iterable<Board>} boards
 * @param {Options<"AnalyzeRequest">} [options]
 * @returns {Row[]}
 */
export const solveMany = (boards, options) => call("solveMany", [...boards], options);

/**
 * The form that a classic puzzle shares with all its disguises.
 * @param {Board} board
 * @returns {string}
 */
export const canonical = (board) => call("canonical", [board]);

/**
 * Disguises a classic puzzle. The same seed does the same to its solution.
 * @param {Board} board
 * @param {number} [seed]
 * @returns {string}
 */
export const shuffle = (board, seed = randomSeed()) => call("shuffle", [board], { seed });
