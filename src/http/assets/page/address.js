// Keeps the game in the URL's fragment, which reaches no server's log:
// #board=CLUES&entries=DIGITS&marks=12-45--7&rules=BASE64&title=…&author=…&ruleset=…&edit

import { readPuzzle } from "./api.js";
import { BLANK, isClassic, newGame, symbolsOf } from "./game.js";

/** @import { Game, State } from "./types.js" */

export const ABOUT = ["title", "author", "ruleset"];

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
    String(new URLSearchParams(Object.entries(game.about).filter(([, text]) => text))),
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
 * The game in a link's fragment. Its `board` may be in any form that the API reads.
 * @param {string} fragment
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function linkedGame(fragment, signal) {
  const parts = new URLSearchParams(fragment);
  const [text, rules] = [parts.get("board") ?? FIRST_PUZZLE, parts.get("rules")];
  const board = text.replaceAll("0", BLANK);
  // A classic board needs no reading, so it is there before any button can be pressed.
  const { puzzle, about } =
    !rules && /^[1-9.]{81}$/.test(board)
      ? { puzzle: { size: 9, board }, about: {} }
      : await readPuzzle(rules ? { ...unpack(rules), board } : text, signal);

  const isEmpty = !rules && !/[^.]/.test(puzzle.board);
  const game = newGame(puzzle, parts.has("edit") || isEmpty ? "edit" : "play", {
    ...about,
    ...Object.fromEntries([...parts].filter(([name]) => ABOUT.includes(name))),
  });
  const symbols = symbolsOf(game);
  const [entries, marks] = [parts.get("entries") ?? "", parts.get("marks")?.split("-")];
  return {
    ...game,
    entries: game.marks
      .map((_, at) => (symbols.includes(entries[at]) ? entries[at] : BLANK))
      .join(""),
    marks: game.marks.map((given, index) =>
      marks ? symbols.filter((symbol) => marks[index]?.includes(symbol)).join("") : given,
    ),
  };
}

/** @param {object} terms */
function pack(terms) {
  // The name of a rule that is not applied may be in any script, and base64 takes only bytes.
  const escaped = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(terms).replace(/[^ -~]/g, escaped);
  return btoa(json).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(text: string) => object} */
function unpack(text) {
  try {
    return JSON.parse(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
  } catch (cause) {
    throw new Error("its rules are damaged; it may have been cut short", { cause });
  }
}
