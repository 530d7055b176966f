// Shows a report beside the board, and says it to screen readers.

import { find, make } from "./dom.js";

/** @import { Choice, Marks, Report } from "./types.js" */

/**
 * @typedef {object} Listeners
 * @property {(marks: Marks) => void} onMarks
 * @property {(board: string) => void} onTake
 * @property {() => void} onRepair
 */

const panel = find("report");

export function showWaiting() {
  panel.setAttribute("aria-busy", "true");
}

export function focusReport() {
  panel.focus({ preventScroll: true });
}

/**
 * @param {Report} report
 * @param {Listeners} listeners
 */
export function showReport(report, { onMarks, onTake, onRepair }) {
  const { title, text, details = [], choices = [] } = report;
  const hadFocus = panel.contains(document.activeElement);
  let chosen = choices.at(0);
  panel.replaceChildren(make("h3", {}, title), make("p", {}, text), ...details);
  if (chosen) {
    const list = choiceList(title, choices, (choice) => {
      chosen = choice;
      onMarks(choice.marks);
    });
    panel.append(list);
  }
  if (report.take) panel.append(button(report.take, () => chosen?.board && onTake(chosen.board)));
  if (report.repair) panel.append(button(report.repair, onRepair));
  panel.dataset.tone = report.tone;
  panel.removeAttribute("aria-busy");
  // The keyboard must be able to scroll a long answer.
  panel.tabIndex = panel.scrollHeight > panel.clientHeight ? 0 : -1;
  if (hadFocus) focusReport();

  onMarks(chosen?.marks ?? report.marks ?? new Map());
  const more = chosen ? `${chosen.title}. ${chosen.text}` : panel.querySelector("ul")?.innerText;
  find("board-news").textContent = `${title}. ${text} ${more ?? ""}`;
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} onChoose
 */
function choiceList(label, choices, onChoose) {
  const items = choices.map((choice, index) => {
    const radio = make("input", { type: "radio", name: "choice" });
    radio.checked = index === 0;
    radio.addEventListener("change", () => onChoose(choice));
    return make(
      "label",
      {},
      radio,
      make("strong", {}, choice.title),
      make("span", {}, choice.text),
    );
  });
  return make("div", { class: "choices", role: "radiogroup", "aria-label": label }, ...items);
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function button(label, action) {
  const element = make("button", { type: "button" }, label);
  element.addEventListener("click", action);
  return element;
}
