// The board's one state. Whatever shows it, the address too, watches it and nothing else.

import { emptyGame } from "./game.js";

/** @import { Game, Overlay, State } from "./types.js" */

/** @type {Readonly<State>} */
export let state = {
  game: emptyGame({ size: 9 }),
  past: [],
  future: [],
  visit: 0,
  cursor: 0,
  pencil: false,
  facts: {},
  choice: 0,
  waiting: true,
};

/** @type {((state: State, before?: State) => void)[]} */
const watchers = [];

/** @param {(state: State, before?: State) => void} watcher Is also called after every update. */
export const watch = (watcher) => void watchers.push(watcher);

/** @param {Partial<State>} change */
export function update(change) {
  const before = state;
  state = { ...before, ...change };
  for (const watcher of watchers) watcher(state, before);
}

/**
 * Makes a move that can be undone. Whatever was said of the game before is dropped.
 * @param {Game} game
 * @param {Partial<State>} [change] What else changes with it.
 */
export function play(game, change) {
  if (game === state.game) update({ ...change });
  else show(game, { past: [...state.past, present()], future: [], ...change });
}

/**
 * Plays another puzzle, which gets its own place in the browser's history.
 * @type {typeof play}
 */
export const begin = (game, change) => play(game, { visit: state.visit + 1, cursor: 0, ...change });

const present = () => ({ game: state.game, cursor: state.cursor });

export function undo() {
  const { past, future } = state;
  const last = past.at(-1);
  if (last) show(last.game, { ...last, past: past.slice(0, -1), future: [present(), ...future] });
}

export function redo() {
  const [next, ...future] = state.future;
  if (next) show(next.game, { ...next, past: [...state.past, present()], future });
}

/** @type {typeof play} */
function show(game, change) {
  const unsaid = { report: undefined, choice: 0, waiting: false, typed: undefined };
  update({ game, ...unsaid, ...change });
}

/** @type {(state: State) => Overlay | undefined} */
export const overlayOf = ({ report, choice }) => report?.choices?.[choice] ?? report;

/**
 * The marks that a hint shows in a cell, unless the player has since changed its own.
 * @type {(state: State, index: number) => string | undefined}
 */
export const lentMarks = (state, index) =>
  state.report?.marksBefore?.[index] === state.game.marks[index]
    ? overlayOf(state)?.marks?.[index]
    : undefined;
