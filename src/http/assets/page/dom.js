// Finds and makes elements. Text only ever goes in as text.

/** @import { Tone } from "./types.js" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function findAs(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`#${id} is no ${kind.name}`);
  return element;
}

/** @param {string} id */
export const find = (id) => findAs(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {(event: MouseEvent) => unknown} action
 */
export const onClick = (id, action) =>
  find(id).addEventListener("click", (event) => find(id).ariaDisabled === "true" || action(event));

/**
 * A button that is really disabled would drop the keyboard's focus.
 * @type {(id: string, isEnabled: boolean) => void}
 */
export const setEnabled = (id, isEnabled) => void (find(id).ariaDisabled = String(!isEnabled));

/**
 * One bar of a chart, as a table's row, so that a screen reader gets the figures.
 * @param {string} label
 * @param {number} count
 * @param {number} most The count that fills the bar.
 * @param {Tone} tone
 */
export function chartRow(label, count, most, tone) {
  const bar = make("div", { class: "bar" });
  if (count > 0) bar.appendChild(make("span")).style.width = `${(100 * count) / most}%`;
  return make(
    "tr",
    { "data-tone": tone, class: count > 0 ? "" : "none" },
    make("th", { scope: "row" }, label),
    make("td", {}, bar),
    make("td", {}, count.toLocaleString("en")),
  );
}
