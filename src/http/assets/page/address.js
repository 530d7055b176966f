// Keeps the board in the URL's fragment, which reaches no server's log.

import { BLANK } from "./cells.js";

/** The board's text in the address, in whatever form it was written, or null. */
export const addressedBoard = () => new URLSearchParams(location.hash.slice(1)).get("board");

/**
 * Blanks are zeros, since chat programs cut the dots from the end of a link.
 * @param {string} board
 */
export const linkTo = (board) =>
  new URL(`#board=${board.replaceAll(BLANK, "0")}`, location.href).href;

/**
 * @param {string} board
 * @param {"edit" | "new"} change The Back button undoes a new board.
 */
export function remember(board, change) {
  const link = linkTo(board);
  if (link === location.href) return;
  if (change === "new") history.pushState(null, "", link);
  else history.replaceState(null, "", link);
}
