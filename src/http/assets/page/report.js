// Shows an answer beside the board, one choice at a time, and says it to screen readers.

import { detailOf } from "./api.js";
import { find, make, onClick, setEnabled } from "./dom.js";
import { isAllKnown, known } from "./facts.js";
import { isClassic } from "./game.js";
import { focusCursor } from "./grid.js";
import { overlayOf, play, state, update } from "./state.js";
import { statusOf } from "./status.js";

/** @import { Report, State } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const REPAIRS = {
  multiple: "Make it unique",
  unsolvable: "Find a repair",
  invalid: "Find a repair",
};

const panel = find("report");
const shownIn = (/** @type {State} */ state) => state.report ?? statusOf(state);

/** @param {() => void} findRepair */
export function startReport(findRepair) {
  onClick("back", () => update({ choice: state.choice - 1 }));
  onClick("forward", () => update({ choice: state.choice + 1 }));
  onClick("close", () => update({ report: undefined }));
  onClick("repair", findRepair);
  onClick("offer", () => shownIn(state).offer?.run());
  onClick("take", () => {
    const { move, cursor = state.cursor } = overlayOf(state) ?? {};
    if (move) play(move(state.game), { cursor });
    focusCursor();
  });
}

/** @type {(state: State, before?: State) => void} */
export function drawReport(state, before) {
  const isBusy = state.waiting || (!state.report && !isAllKnown(state));
  panel.ariaBusy = String(isBusy);
  if (state.notice !== before?.notice)
    find("notice").replaceChildren(make("p", {}, state.notice?.text ?? ""));
  const { failure } = known(state, "drawing") ?? {};
  write("undrawn", failure ? `The board's lines and rules are missing: ${detailOf(failure)}.` : "");

  const report = shownIn(state);
  const chosen = report.choices?.at(state.choice);
  const more = chosen ? `${chosen.title}. ${chosen.text}` : (report.items ?? []).join(" ");
  if (!isBusy)
    write("board-news", `${state.choice ? "" : `${report.title}. ${report.text} `}${more}`);
  if (state.report && state.report === before?.report && state.choice === before.choice) return;

  const focused = document.activeElement;
  drawPanel(report, state);
  // The button that was pressed may have gone, and the keyboard must not be left nowhere.
  if (panel.contains(focused) && !focused?.checkVisibility()) panel.focus({ preventScroll: true });
  if (!state.report) return;
  find("report-body").scrollTop = 0;
  if (state.report === before?.report) return;
  if (overlayOf(state)?.cells) find("frame").scrollIntoView({ block: "nearest" });
  panel.scrollIntoView({ block: "nearest" });
}

/**
 * The buttons that step and take are always there, so that none appears under a finger.
 * @type {(report: Report, state: State) => void}
 */
function drawPanel(report, { game, choice, report: answer }) {
  const { items = [], details = [], choices = [], take, offer, status = "" } = report;
  const list = items.length > 0 ? [make("ul", {}, ...items.map((it) => make("li", {}, it)))] : [];
  panel.dataset.tone = report.tone;
  write("report-title", report.title);
  write("report-text", report.text);
  write("choice-title", choices[choice]?.title);
  write("choice-text", choices[choice]?.text);
  write("choice-number", choices.length > 1 ? `${choice + 1} of ${choices.length}` : "");
  write("take", take ?? "Apply");
  write("offer", offer?.label);
  write("repair", isClassic(game) ? REPAIRS[status] : "");
  find("report-details").replaceChildren(...list, ...details);
  find("sheet").replaceChildren(...(report.sheet ?? []));
  find("close").hidden = !answer;
  setEnabled("back", choice > 0);
  setEnabled("forward", choice < choices.length - 1);
  setEnabled("take", take !== undefined);
}

/**
 * Text that is written again would be read out again.
 * @type {(id: string, text?: string) => void}
 */
function write(id, text = "") {
  if (find(id).textContent !== text) find(id).textContent = text;
}
