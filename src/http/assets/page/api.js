// Asks the API about one board. URLs are relative, so that the page works under a path prefix.

/** @import { Answers } from "./types.js" */

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | string} question Text is sent as it is, for the API to read.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, question, signal) {
  const body = typeof question === "string" ? question : JSON.stringify(question);
  let reply, text;
  try {
    reply = await fetch(route, { method: "POST", body, signal });
    text = await reply.text();
  } catch (cause) {
    throw new Error("the service could not be reached", { cause });
  }
  signal?.throwIfAborted();
  if (!reply.ok) throw refusal(reply.status, text);
  return JSON.parse(text);
}

/**
 * The error for a reply that is not 200. A proxy's own reply is not JSON.
 * @param {number} status
 * @param {string} body
 */
export function refusal(status, body) {
  const unexplained = `the reply had status ${status}`;
  try {
    return new Error(JSON.parse(body).detail ?? unexplained);
  } catch {
    return new Error(unexplained);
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
