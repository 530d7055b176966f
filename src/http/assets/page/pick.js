// The ways to give the page a file: drop it anywhere, or choose it.

import { findAs, onClick } from "./dom.js";

/** @param {(files: File[]) => void} onFiles */
export function startPicking(onFiles) {
  const chooser = findAs("chooser", HTMLInputElement);
  onClick("choose", () => chooser.click());
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    // Else choosing the same file again would not count as a change.
    chooser.value = "";
    if (files.length > 0) onFiles(files);
  });

  /** @param {boolean} isOver */
  const showDragging = (isOver) => document.body.classList.toggle("dragging", isOver);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showDragging(true);
  });
  document.addEventListener("dragleave", () => showDragging(false));
  document.addEventListener("drop", (event) => {
    showDragging(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    onFiles(files);
  });
}
