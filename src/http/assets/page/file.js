// The file's half of the page: runs one task at a time, and shows its progress and its end.

import { Refusal, ask, detailOf, latestOnly } from "./api.js";
import { fetchCsv, solveFile } from "./batch.js";
import { find, findAs, make, onClick } from "./dom.js";
import { startPicking } from "./pick.js";
import { showProblems, startProblems } from "./problems.js";
import { showTotals } from "./totals.js";
import { counted, sentence } from "./words.js";

/** @import { OnOpen } from "./problems.js" */
/** @import { Progress, Watch } from "./types.js" */

const SAMPLE_PUZZLES = 500;

const nextTask = latestOnly();
const form = findAs("columns", HTMLFormElement);
const progress = find("progress");
const results = find("results");

/** @type {{file: File, options: Record<string, string>, rows?: number} | undefined} */
let last;
let csvUrl = "";
/** @type {Record<string, string>} What was chosen for this file by a button, such as its sheet. */
let picked = {};
/** @type {Set<EventTarget | null>} The fields that were typed in since a file was last sent. */
const retyped = new Set();

/** The file whose results are shown. */
export const loadedFile = () => (results.hidden ? undefined : last);

/** @param {OnOpen} onOpen */
export function startFile(onOpen) {
  startProblems(onOpen);
  startPicking(open);
  onClick("sample", () => run("There is no sample", async (watch) => open([await sample(watch)])));
  // The second click of a double one would start again.
  onClick("download", ({ detail }) => detail < 2 && run("The CSV was not saved", download));
  onClick("stop", () => {
    nextTask();
    end([make("h3", {}, "Stopped"), make("p", {}, "The work was not finished.")]);
  });
  form.addEventListener("input", ({ target }) => {
    retyped.add(target);
    if (target instanceof HTMLInputElement) delete picked[target.name];
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (last) solve(last.file);
  });
}

/**
 * @param {string} failureTitle
 * @param {(watch: Watch) => Promise<void>} task
 */
async function run(failureTitle, task) {
  const signal = nextTask();
  find("file-failure").replaceChildren();
  const failure = await task({ signal, onProgress: showProgress }).then(
    () => [],
    (error) => [make("h3", {}, failureTitle), ...explain(error)],
  );
  if (!signal.aborted) end(failure);
}

/**
 * With a button for each column, sheet or member that the file leaves open.
 * @param {unknown} error
 */
function explain(error) {
  if (!(error instanceof Refusal) || !error.choices)
    return [make("p", {}, sentence(detailOf(error)))];
  const { option, values } = error.choices;
  const isPart = ["sheet", "member"].includes(option);
  const buttons = [...values, ...(isPart ? ["all"] : [])].map((value, place) => {
    const button = make(
      "button",
      { type: "button" },
      place < values.length ? value : "All of them",
    );
    button.addEventListener("click", () => {
      picked[option] = value;
      for (const other of buttons) other.ariaPressed = String(other === button);
      // A workbook's other sheets stay on offer.
      if (isPart) find("parts").replaceChildren(...buttons);
      find("choose").focus();
      form.requestSubmit();
    });
    return button;
  });
  // The rest of the detail tells a program which option to set.
  const cause = sentence(error.message.split(/[;,.] choose/i)[0].replace(/\b\w+=/g, ""));
  return [make("p", {}, `${cause} Choose one:`), make("div", { class: "row" }, ...buttons)];
}

/** @returns {Record<string, string>} */
function chosenOptions() {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return { ...Object.fromEntries(fields.filter(([, value]) => value)), ...picked };
}

/** @param {Node[]} failure Empty if all went well. */
function end(failure) {
  if (progress.contains(document.activeElement)) find("choose").focus();
  progress.hidden = true;
  find("file-failure").replaceChildren(...failure);
  if (failure.length === 0) return;
  say("");
  find("file-failure").scrollIntoView({ block: "nearest" });
}

/** @param {Progress} state */
function showProgress({ stage, detail, fraction }) {
  const bar = findAs("progress-bar", HTMLProgressElement);
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
  find("progress-stage").textContent = stage;
  find("progress-detail").textContent = detail;
  say(stage);
  if (!progress.hidden) return;
  progress.hidden = false;
  progress.scrollIntoView({ block: "nearest" });
}

/** @param {string} news For screen readers. */
function say(news) {
  const region = find("file-news");
  if (region.textContent !== news) region.textContent = news;
}

/** @param {File[]} files */
function open([file, ...others]) {
  results.hidden = true;
  if (others.length > 0) {
    run("Too many files", () => Promise.reject(new Error("drop one file at a time")));
    return;
  }
  // A column that was chosen for the last file may be the wrong one in this.
  for (const field of form.querySelectorAll("input")) if (!retyped.has(field)) field.value = "";
  picked = {};
  find("parts").replaceChildren();
  solve(file);
}

/** @param {File} file */
function solve(file) {
  const options = chosenOptions();
  last = { file, options };
  retyped.clear();
  results.hidden = true;
  findAs("again", HTMLButtonElement).disabled = false;

  run(`No results for ${file.name}`, async (watch) => {
    const { summary, problems, isAll } = await solveFile(file, options, watch);
    last = { file, options, rows: summary.rows };
    find("results-title").textContent = file.name;
    showTotals(summary);
    showProblems(problems, isAll);
    results.hidden = false;
    find("file").scrollIntoView({ block: "nearest" });
    const found = `${isAll ? "" : "more than "}${counted(problems.length, "problem row")}`;
    const warnings = counted(summary.warnings?.length ?? 0, "warning");
    say(`${file.name} has ${counted(summary.rows, "puzzle")}, ${found} and ${warnings}.`);
  });
}

/** @param {Watch} watch */
async function download(watch) {
  if (!last) return;
  const { file, options, rows = 0 } = last;
  const spreadsheet = String(findAs("spreadsheet", HTMLInputElement).checked);
  const csv = await fetchCsv(file, { ...options, spreadsheet }, rows, watch);
  const name = `${file.name.replace(/(\.\w+)?(\.gz|\.zst|\.zip)?$/, "")}-results.csv`;
  URL.revokeObjectURL(csvUrl);
  csvUrl = URL.createObjectURL(csv);
  make("a", { href: csvUrl, download: name }).click();
  say(`${name} is ready.`);
}

/** @param {Watch} watch */
async function sample({ signal, onProgress }) {
  onProgress({ stage: "Making a sample", detail: counted(SAMPLE_PUZZLES, "new puzzle") });
  const { puzzles } = await ask("generate", { count: SAMPLE_PUZZLES }, signal);
  const lines = puzzles.map(({ puzzle, solution, level }) => `${puzzle},${solution},${level}\n`);
  return new File(["puzzle,solution,level\n", ...lines], "sample.csv");
}
