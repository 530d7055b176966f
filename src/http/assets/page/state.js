// The board's one state. Whatever shows it, the address too, watches it and nothing else.

import { emptyGame } from "./game.js";

/** @import { Game, State } from "./types.js" */

/** @type {Readonly<State>} */
export let state = {
  game: emptyGame({ size: 9 }),
  past: [],
  future: [],
  visit: 0,
  cursor: 0,
  pencil: false,
  conflicts: [],
  status: { tone: "plain", title: "Opening the board", text: "" },
  choice: 0,
  waiting: false,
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
  else show(game, { past: [...state.past, state.game], future: [], ...change });
}

/**
 * Plays another puzzle, which gets its own place in the browser's history.
 * @type {typeof play}
 */
export const begin = (game, change) => play(game, { visit: state.visit + 1, cursor: 0, ...change });

export function undo() {
  const { game, past, future } = state;
  const last = past.at(-1);
  if (last) show(last, { past: past.slice(0, -1), future: [game, ...future] });
}

export function redo() {
  const [next, ...future] = state.future;
  if (next) show(next, { past: [...state.past, state.game], future });
}

/** @type {typeof play} */
function show(game, change) {
  const isSameKind = game.terms.size === state.game.terms.size && !change?.visit;
  const fresh = isSameKind ? {} : { cursor: 0, conflicts: [] };
  const unsaid = { report: undefined, choice: 0, waiting: false, typed: undefined };
  update({ game, ...fresh, ...unsaid, ...change });
}
