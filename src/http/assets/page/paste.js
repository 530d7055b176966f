// Takes a board as text: pasted anywhere on the page, or into the dialog. The API reads it.

import { ask, detailOf, latestOnly } from "./api.js";
import { find, findAs, onClick } from "./dom.js";
import { sentence } from "./words.js";

/**
 * @param {(text: string) => void} onText Gets text that was pasted on the page.
 * @param {(board: string) => void} onBoard Gets the board that was read from the dialog.
 */
export function startPaste(onText, onBoard) {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isForField = event.target instanceof Element && event.target.closest("dialog, form");
    if (isForField || text.length < 2) return;
    event.preventDefault();
    onText(text);
  });

  const dialog = findAs("paste-dialog", HTMLDialogElement);
  const field = findAs("paste-text", HTMLTextAreaElement);
  const error = find("paste-error");
  const nextReading = latestOnly();
  dialog.addEventListener("close", () => nextReading());
  onClick("paste", () => {
    error.textContent = "";
    dialog.showModal();
    field.select();
  });
  onClick("paste-cancel", () => dialog.close());
  onClick("paste-read", async () => {
    const signal = nextReading();
    try {
      if (!field.value.trim()) throw new Error("there is no text to read");
      onBoard((await ask("validate", field.value, signal)).board);
      dialog.close();
    } catch (cause) {
      if (!signal.aborted) error.textContent = sentence(detailOf(cause));
    }
  });
}
