// Keeps the game in the URL's fragment, which reaches no server's log:
// #board=CLUES&entries=DIGITS&marks=12-45--7&rules=BASE64&edit

import { readPuzzle } from "./api.js";
import { BLANK, isClassic, newGame, symbolsOf } from "./game.js";

/** @import { Game, State } from "./types.js" */

const FIRST_PUZZLE =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/**
 * Blanks are zeros, since chat programs cut the dots from the end of a link.
 * @param {Game} game
 */
export function linkTo(game) {
  const zeros = (/** @type {string} */ board) => board.replaceAll(BLANK, "0");
  const marks = game.marks.join("-").replace(/-+$/, "");
  const parts = [
    `board=${zeros(game.clues)}`,
    /[^.]/.test(game.entries) && `entries=${zeros(game.entries)}`,
    marks && `marks=${marks}`,
    !isClassic(game) && `rules=${pack(game.terms)}`,
    game.mode === "edit" && "edit",
  ];
  return new URL(`#${parts.filter(Boolean).join("&")}`, location.href).href;
}

/** @type {(state: State, before?: State) => void} */
export function remember({ game, visit }, before) {
  const link = game === before?.game ? location.href : linkTo(game);
  if (link === location.href) return;
  if (visit === before?.visit) history.replaceState(null, "", link);
  else history.pushState(null, "", link);
}

/**
 * The game in the address. Its `board` may be in any form that the API reads.
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function addressedGame(signal) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [text, rules] = [parts.get("board") ?? FIRST_PUZZLE, parts.get("rules")];
  const board = text.replaceAll("0", BLANK);
  // A classic board needs no reading, so it is there before any button can be pressed.
  const { puzzle } =
    !rules && /^[1-9.]{81}$/.test(board)
      ? { puzzle: { size: 9, board } }
      : await readPuzzle(rules ? { ...unpack(rules), board } : text, signal);

  const isEmpty = !rules && !/[^.]/.test(puzzle.board);
  const game = newGame(puzzle, parts.has("edit") || isEmpty ? "edit" : "play");
  const symbols = symbolsOf(game);
  const [entries, marks] = [parts.get("entries") ?? "", parts.get("marks")?.split("-")];
  const entryAt = (/** @type {string} */ clue, /** @type {number} */ index) =>
    clue === BLANK && symbols.includes(entries[index]) ? entries[index] : BLANK;
  return {
    ...game,
    entries: [...game.clues].map(entryAt).join(""),
    marks: game.marks.map((given, index) =>
      marks ? symbols.filter((symbol) => marks[index]?.includes(symbol)).join("") : given,
    ),
  };
}

/** @param {object} terms All in ASCII, as the API writes them. */
const pack = (terms) =>
  btoa(JSON.stringify(terms)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** @type {(text: string) => object} */
function unpack(text) {
  try {
    return JSON.parse(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
  } catch (cause) {
    throw new Error("its rules are damaged; it may have been cut short", { cause });
  }
}
