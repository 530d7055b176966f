// Shows an answer beside the board, one choice at a time, and says it to screen readers.

import { find, make, onClick, setEnabled } from "./dom.js";
import { focusGrid } from "./grid.js";
import { play, state, update } from "./state.js";

/** @import { State } from "./types.js" */

const panel = find("report");
const shownIn = (/** @type {State} */ state) => state.report ?? state.status;

export function startReport() {
  onClick("back", () => update({ choice: state.choice - 1 }));
  onClick("forward", () => update({ choice: state.choice + 1 }));
  onClick("close", () => update({ report: undefined }));
  onClick("take", () => {
    const { game, cursor = state.cursor } =
      state.report?.choices?.[state.choice] ?? state.report ?? {};
    if (game) play(game, { cursor });
  });
}

/** @type {(state: State, before?: State) => void} */
export function drawReport(state, before) {
  panel.ariaBusy = String(state.waiting || (!state.report && state.checked !== state.game));
  if (state.notice !== before?.notice)
    find("notice").replaceChildren(make("p", {}, state.notice?.text ?? ""));
  const report = shownIn(state);
  if (before && report === shownIn(before) && state.choice === before.choice) return;

  const { title, text, details = [], choices = [], take = "", offer } = report;
  const focused = document.activeElement;
  const chosen = choices.at(state.choice);
  panel.dataset.tone = report.tone;
  find("report-title").textContent = title;
  find("report-text").textContent = text;
  find("report-details").replaceChildren(...details);
  find("close").hidden = !state.report;
  find("choice").hidden = !chosen;
  find("choice-title").textContent = chosen?.title ?? "";
  find("choice-text").textContent = chosen?.text ?? "";
  find("stepper").hidden = choices.length < 2;
  find("choice-number").textContent = `${state.choice + 1} of ${choices.length}`;
  setEnabled("back", state.choice > 0);
  setEnabled("forward", state.choice < choices.length - 1);
  find("take").textContent = take;
  find("take").hidden = !take;
  find("offer").textContent = offer?.label ?? "";
  find("offer").hidden = !offer;
  find("offer").onclick = () => offer?.run();
  find("sheet").replaceChildren(...(report.sheet ?? []));
  find("report-body").scrollTop = 0;
  if (take) find("frame").scrollIntoView({ block: "nearest" });
  // The button that was pressed may have gone, and the keyboard must not be left nowhere.
  if (focused?.closest(".side") && !focused.checkVisibility()) {
    if (take) panel.focus({ preventScroll: true });
    else focusGrid();
  }

  const more = chosen ? `${chosen.title}. ${chosen.text}` : panel.querySelector("ul")?.innerText;
  find("board-news").textContent = `${state.choice ? "" : `${title}. ${text} `}${more ?? ""}`;
}
