// The dialog that prints a book, of new puzzles or of those in the file.

import { detailOf, latestOnly } from "./api.js";
import { firstUnique } from "./batch.js";
import { find, findAs, onClick } from "./dom.js";
import { loadedFile } from "./file.js";
import { puzzleOf } from "./game.js";
import { layOut } from "./leaves.js";
import { chosenOrder, generate, offeredLevels } from "./orders.js";
import { gameOf } from "./row.js";
import { capital, counted, sentence } from "./words.js";

/** @import { Entry } from "./leaves.js" */
/** @import { Order, Report, Watch } from "./types.js" */

/** So many of the slowest kind are made well within the page's patience. */
const PUZZLES_PER_REQUEST = 5;

const dialog = findAs("book-dialog", HTMLDialogElement);
const form = findAs("book-form", HTMLFormElement);
const source = findAs("book-source", HTMLSelectElement);
const fresh = findAs("book-new", HTMLFieldSetElement);

/** @param {(report: Report) => void} onMade */
export function startBook(onMade) {
  const nextBook = latestOnly();
  const say = (news = "", error = "") => {
    find("book-progress").textContent = news;
    find("book-error").textContent = error;
  };
  const followSource = () => (fresh.disabled = source.value === "file");
  source.addEventListener("change", followSource);
  dialog.addEventListener("close", () => nextBook());
  onClick("book-cancel", () => dialog.close());
  onClick("print", () => {
    const [order, loaded] = [chosenOrder(), loadedFile()];
    const kind = (order.variant ?? "classic").replace("_", "-");
    source.options[0].text = `New ones: ${order.size}×${order.size} ${kind}`;
    source.options[1].text = loaded
      ? `Those of ${loaded.file.name}`
      : "Those of a file, once it is loaded";
    source.options[1].disabled = !loaded;
    if (!loaded) source.value = "new";
    for (const box of fresh.querySelectorAll("input[name=level]")) {
      if (!(box instanceof HTMLInputElement)) continue;
      box.disabled = !offeredLevels().includes(box.value);
      box.checked = box.value === order.level;
    }
    followSource();
    say();
    dialog.showModal();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const signal = nextBook();
    try {
      const made = await makeBook(new FormData(form), {
        signal,
        onProgress: (it) => say(`${it.stage} ${it.detail}`),
      });
      dialog.close();
      onMade(made);
      print();
    } catch (error) {
      if (!signal.aborted) say("", sentence(detailOf(error)));
    }
  });
}

/** @type {(wishes: FormData, watch: Watch) => Promise<Report>} */
async function makeBook(wishes, watch) {
  const count = Number(wishes.get("count"));
  const { entries, note } = await (source.value === "file"
    ? ofFile(count, watch)
    : ofNew(count, wishes, watch));
  const { leaves, isEnlarged } = await layOut(entries, Number(wishes.get("per")), watch);
  const enlarged = isEnlarged ? " Large boards with rules are two to a page, to be legible." : "";
  return {
    tone: "good",
    title: `A book of ${counted(entries.length, "puzzle")}`,
    text: `It has ${counted(leaves.length, "page")}, with the solutions at the back. ${note}${enlarged}`,
    offer: { label: "Print it again", run: () => print() },
    sheet: leaves,
  };
}

/**
 * The levels share the count, from the easiest.
 * @type {(count: number, wishes: FormData, watch: Watch) => Promise<{entries: Entry[], note: string}>}
 */
async function ofNew(count, wishes, { signal, onProgress }) {
  const levels = wishes.getAll("level").map(String);
  if (levels.length === 0) throw new Error("choose at least one level");
  const seed = String(wishes.get("seed")).trim() || String(Math.floor(Math.random() * 1e6));
  /** @type {Entry[]} */
  const entries = [];
  for (const [place, level] of levels.entries()) {
    const end = Math.ceil((count * (place + 1)) / levels.length);
    while (entries.length < end) {
      onProgress({ stage: "Making", detail: `${entries.length + 1} of ${count}` });
      const order = /** @type {Order} */ ({
        ...chosenOrder(),
        level,
        symmetry: wishes.get("symmetry"),
        count: Math.min(PUZZLES_PER_REQUEST, end - entries.length),
        seed: `${seed}, from ${entries.length + 1}`,
      });
      const made = await generate(order, signal);
      entries.push(
        ...made.map(({ puzzle, solution }) => ({ puzzle, solution, name: capital(level) })),
      );
    }
  }
  return { entries, note: `Its seed is ${seed}.` };
}

/** @type {(count: number, watch: Watch) => Promise<{entries: Entry[], note: string}>} */
async function ofFile(count, watch) {
  const { file, options } = loadedFile() ?? {};
  const rows = file && options ? await firstUnique(file, options, count, watch) : [];
  if (rows.length === 0) throw new Error("no puzzle of the file has exactly one solution");
  const entries = [];
  for (const row of rows) {
    const game = await gameOf(row, watch.signal);
    entries.push({ puzzle: puzzleOf(game), solution: row.solution ?? "", name: "" });
  }
  const read = rows.length < count ? (loadedFile()?.rows ?? 0) : rows[count - 1].index;
  const lacking = read - rows.length;
  return {
    entries,
    note: lacking > 0 ? `It leaves out ${counted(lacking, "row")} with no single solution.` : "",
  };
}
