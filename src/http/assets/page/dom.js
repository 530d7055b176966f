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

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;

/** The page may scroll or change between the halves of a double tap. The second then hits nothing. */
export function guardDoubleTaps() {
  /** @type {{press: PointerEvent, control: Element | null} | undefined} */
  let last;
  let isStray = false;
  const pressed = (/** @type {PointerEvent} */ press) => {
    const control = /** @type {Element} */ (press.target).closest(
      "button, a, select, [role=gridcell]",
    );
    const { timeStamp = -Infinity, x = 0, y = 0 } = last?.press ?? {};
    isStray =
      control !== last?.control &&
      press.timeStamp - timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(press.x - x, press.y - y) < DOUBLE_TAP_PIXELS;
    if (!isStray) last = { press, control };
  };
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (!isStray || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", pressed, true);
  addEventListener("mousedown", ignore, true);
  addEventListener("click", ignore, true);
}
