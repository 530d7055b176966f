// Takes a puzzle as text: pasted anywhere on the page, or into the dialog. The API reads it.

import { detailOf, latestOnly, readPuzzle } from "./api.js";
import { find, findAs, onClick } from "./dom.js";
import { focusGrid } from "./grid.js";
import { sentence } from "./words.js";

const dialog = findAs("paste-dialog", HTMLDialogElement);
const field = findAs("paste-text", HTMLTextAreaElement);
const error = find("paste-error");

/**
 * @param {(text: string) => void} onText Gets text that was pasted on the page.
 * @param {(read: Awaited<ReturnType<typeof readPuzzle>>) => void} onRead Gets the dialog's puzzle.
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
      onRead(await readPuzzle(field.value, signal));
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
