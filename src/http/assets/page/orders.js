// The size, variant and level that are chosen for new puzzles. Only what can be made is offered.

import { ask } from "./api.js";
import { findAs } from "./dom.js";

/** @import { Generated, Order, Puzzle, Terms } from "./types.js" */

/** @type {Record<number, Record<string, number> | undefined>} How many of the levels exist, if not all. */
const LEVEL_COUNTS = {
  4: { "": 1, diagonal: 2, windoku: 2, anti_knight: 1, anti_king: 0, jigsaw: 3, killer: 2 },
  6: { windoku: 0, anti_knight: 3 },
  8: { windoku: 0 },
  12: { windoku: 0 },
};

const selects = ["size", "variant", "level"].map((id) => findAs(id, HTMLSelectElement));
const [size, variant, level] = selects;

export function startOrders() {
  for (const select of selects) {
    const kept = storage()?.getItem(select.id);
    if ([...select.options].some(({ value }) => value === kept)) select.value = String(kept);
    select.addEventListener("change", () => {
      offerWhatCanBeMade();
      for (const { id, value } of selects) storage()?.setItem(id, value);
    });
  }
  offerWhatCanBeMade();
}

/** A browser that blocks all site data throws at the very mention. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function offerWhatCanBeMade() {
  const levelCount = (/** @type {string} */ name) =>
    LEVEL_COUNTS[Number(size.value)]?.[name] ?? level.length;
  for (const option of variant.options) option.disabled = levelCount(option.value) === 0;
  if (variant.selectedOptions[0].disabled) variant.value = "";
  for (const option of level.options) option.disabled = option.index >= levelCount(variant.value);
  level.selectedIndex = Math.min(level.selectedIndex, levelCount(variant.value) - 1);
}

export const offeredLevels = () =>
  [...level.options].filter((it) => !it.disabled).map((it) => it.value);

export const chosenOrder = () =>
  /** @type {Order} */ ({
    size: Number(size.value),
    variant: variant.value || null,
    level: level.value,
  });

/**
 * For a puzzle of one's own, unless it would need regions or cages.
 * @returns {Terms | undefined}
 */
export function chosenTerms() {
  const { variant: type } = chosenOrder();
  if (type === "jigsaw" || type === "killer") return undefined;
  return { size: Number(size.value), ...(type && { rules: [{ type }] }) };
}

/** @type {(order: Order, signal: AbortSignal) => Promise<(Omit<Generated, "puzzle"> & {puzzle: Puzzle})[]>} */
export async function generate(order, signal) {
  const { puzzles } = await ask("generate", order, signal);
  return puzzles.map((made) => {
    const { puzzle } = made;
    return { ...made, puzzle: typeof puzzle === "string" ? { size: 9, board: puzzle } : puzzle };
  });
}
