// What the service says of every game, unasked. Each fact is kept with the key of what it is about,
// and counts for no other game.

import { ask, latestOnly } from "./api.js";
import { fetchDrawing } from "./drawing.js";
import { boardOf, puzzleOf } from "./game.js";
import { state, update } from "./state.js";

/** @import { Facts, Game, Known, State } from "./types.js" */

/**
 * For each fact: its question, or nothing if the game needs none, and the way to its answer.
 * @type {{[Name in keyof Facts]: {of(game: Game): object | undefined, get(question: object, signal: AbortSignal): Promise<Facts[Name]>}}}
 */
const SOURCES = {
  validation: {
    of: (game) => ({ ...game.terms, board: boardOf(game) }),
    get: (question, signal) => ask("validate", question, signal),
  },
  proof: {
    of: (game) => (game.mode === "play" ? puzzleOf(game) : undefined),
    get: (question, signal) => ask("solve", question, signal),
  },
  drawing: { of: ({ terms }) => ({ ...terms, candidates: undefined }), get: fetchDrawing },
};

const NAMES = /** @type {(keyof Facts)[]} */ (Object.keys(SOURCES));
const requests = NAMES.map((name) => ({ name, next: latestOnly(), key: "" }));

/** @type {<Name extends keyof Facts>(state: State, name: Name) => Known<Facts[Name]> | undefined} */
export function known({ game, facts }, name) {
  const key = JSON.stringify(SOURCES[name].of(game));
  if (key === undefined) return { key: "" };
  return facts[name]?.key === key ? facts[name] : undefined;
}

/** @param {State} state */
export const isAllKnown = (state) => NAMES.every((name) => known(state, name));

/** Asks for what is not known of the game, and again for what could not be had. */
export function learn() {
  for (const request of requests) {
    const { name } = request;
    const [question, fact] = [SOURCES[name].of(state.game), known(state, name)];
    const key = JSON.stringify(question);
    if (request.key === key) continue;
    const signal = request.next();
    request.key = "";
    if (!question || fact?.answer) continue;
    request.key = key;
    const keep = (/** @type {object} */ outcome) => {
      if (signal.aborted) return;
      request.key = "";
      update({ facts: { ...state.facts, [name]: { key, ...outcome } } });
    };
    SOURCES[name].get(question, signal).then(
      (answer) => keep({ answer }),
      (failure) => keep({ failure }),
    );
  }
}
