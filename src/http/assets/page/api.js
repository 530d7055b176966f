// Asks the API about one board. URLs are relative, so that the page works under a path prefix.

/** @import { About, Choices, Puzzle, Questions, Validation, Warning } from "./types.js" */

/** Far longer than the service's own limit on work. */
const PATIENCE_MS = 30_000;

export const NOT_OURS = "the reply is not the service's; a proxy or a login page may be in the way";

/** The service's own error. */
export class Refusal extends Error {
  /** @param {{detail: string, choices?: Choices}} problem */
  constructor({ detail, choices }) {
    super(detail);
    this.choices = choices;
  }
}

/**
 * @param {string} route
 * @param {object | string} question Text is sent as it is, for the API to read.
 * @param {AbortSignal} signal
 */
export async function post(route, question, signal) {
  const body = typeof question === "string" ? question : JSON.stringify(question);
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  let reply, text;
  try {
    reply = await fetch(route, {
      method: "POST",
      body,
      signal: AbortSignal.any([signal, timeout]),
    });
    text = await reply.text();
  } catch (cause) {
    const detail = timeout.aborted ? "did not answer in time" : "could not be reached";
    throw new Error(`the service ${detail}`, { cause });
  }
  signal.throwIfAborted();
  if (!reply.ok) throw refusal(reply.status, text);
  return text;
}

/**
 * @template {keyof Questions} Route
 * @param {Route} route
 * @param {Questions[Route][0]} question
 * @param {AbortSignal} signal
 * @returns {Promise<Questions[Route][1]>}
 */
export const ask = async (route, question, signal) => parse(await post(route, question, signal));

/**
 * Has the API read a puzzle of any size, in any form.
 * @param {object | string} source
 * @param {AbortSignal} signal
 * @returns {Promise<{puzzle: Puzzle, about: About, warnings?: Warning[]}>}
 */
export async function readPuzzle(source, signal) {
  const hasSize = typeof source === "string" ? source.includes('"size"') : "size" in source;
  /** @type {Validation} */
  const answer = parse(await post(hasSize ? "validate" : "validate?size=auto", source, signal));
  const { puzzle = { size: 9, board: answer.board }, title, author, ruleset, warnings } = answer;
  return { puzzle, about: { title, author, ruleset }, warnings };
}

/** @param {string} json */
export function parse(json) {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error(NOT_OURS, { cause });
  }
}

/**
 * The error for a reply that is not 200. A proxy's own reply is not JSON.
 * @param {number} status
 * @param {string} body
 */
export function refusal(status, body) {
  const unexplained = new Error(
    status === 413
      ? "it is larger than a proxy on the way to the service allows"
      : `the service is not answering properly (status ${status})`,
  );
  try {
    const problem = JSON.parse(body);
    return problem.detail ? new Refusal(problem) : unexplained;
  } catch {
    return unexplained;
  }
}

/** @param {unknown} error */
export const detailOf = (error) => (error instanceof Error ? error.message : String(error));

/** Returns a function that begins a task and aborts the one before, whose answer is now stale. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
