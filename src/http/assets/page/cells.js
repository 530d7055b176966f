// A board is 81 characters in reading order, with a dot for a blank.

/** @import { Cell } from "./types.js" */

export const BLANK = ".";
export const EMPTY = BLANK.repeat(81);

/** @param {Cell} cell */
export const indexOf = ({ row, col }) => (row - 1) * 9 + col - 1;

/**
 * @param {number} index
 * @returns {Cell}
 */
export const cellAt = (index) => ({ row: Math.floor(index / 9) + 1, col: (index % 9) + 1 });

/**
 * @param {string} board
 * @param {number} index
 * @param {string} digit
 */
export const withDigit = (board, index, digit) =>
  board.slice(0, index) + digit + board.slice(index + 1);
