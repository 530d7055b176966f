// Takes a puzzle as text: pasted anywhere on the page, or into the dialog. The API reads it.

import { linkedGame } from "./address.js";
import { detailOf, latestOnly, readPuzzle } from "./api.js";
import { find, findAs, onClick } from "./dom.js";
import { newGame } from "./game.js";
import { focusGrid } from "./grid.js";
import { sentence } from "./words.js";

/** @import { Game, Warning } from "./types.js" */

const dialog = findAs("paste-dialog", HTMLDialogElement);
const field = findAs("paste-text", HTMLTextAreaElement);
const error = find("paste-error");

/**
 * @param {(text: string) => void} onText Gets text that was pasted on the page.
 * @param {(read: Awaited<ReturnType<typeof readPasted>>) => void} onRead Gets the dialog's puzzle.
 */
export function startPaste(onText, onRead) {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isForField = event.target instanceof Element && event.target.closest("dialog, form");
    if (isForField || text.length < 2) return;
    event.preventDefault();
    onText(text);
  });

  const nextReading = latestOnly();
  dialog.addEventListener("close", () => nextReading());
  onClick("paste", () => openPasteDialog(field.value));
  onClick("paste-cancel", () => dialog.close());
  onClick("paste-read", async () => {
    const signal = nextReading();
    try {
      if (!field.value.trim()) throw new Error("there is no text to read");
      onRead(await readPasted(field.value, signal));
      dialog.close();
      focusGrid();
    } catch (cause) {
      if (!signal.aborted) error.textContent = sentence(detailOf(cause));
    }
  });
}

/**
 * @param {string} text
 * @param {string} [fault] What is wrong with it.
 */
export function openPasteDialog(text, fault) {
  field.value = text;
  error.textContent = fault ? sentence(fault) : "";
  dialog.showModal();
  field.select();
}

/** @type {(text: string, signal: AbortSignal) => Promise<{game: Game, warnings?: Warning[]}>} */
export async function readPasted(text, signal) {
  const fragment = text.trim().match(/^\S*#(board=\S*)$/)?.[1];
  if (fragment) return { game: await linkedGame(fragment, signal) };
  const { puzzle, about, warnings } = await readPuzzle(text, signal).catch(async (refusal) => {
    // Forums give a grid, and under it the same board as one line.
    const [, above, line] = text.trim().match(/^(.+)\n(.+)$/s) ?? [];
    const parts = await Promise.all(
      [above, line].map((part = "") => readPuzzle(part, signal)),
    ).catch(() => []);
    if (parts.length === 0 || parts[0].puzzle.board !== parts[1].puzzle.board) throw refusal;
    return parts[0];
  });
  return { game: newGame(puzzle, "play", about), warnings };
}
