// The file's half of the page: runs one task at a time, and shows its progress and its end.

import { ask, detailOf, latestOnly } from "./api.js";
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
const columnsForm = findAs("columns", HTMLFormElement);
const progress = find("progress");
const results = find("results");

/** @type {File | undefined} */
let lastFile;
/** @type {{file: File, columns: Record<string, string>, rows: number} | undefined} */
let solved;
let csvUrl = "";

/** @param {OnOpen} onOpen */
export function startFile(onOpen) {
  startProblems(onOpen);
  startPicking(solve);
  onClick("sample", () => run("There is no sample", async (watch) => solve([await sample(watch)])));
  onClick("download", () => run("The CSV was not saved", download));
  onClick("stop", () => {
    nextTask();
    end([make("h3", {}, "Stopped"), make("p", {}, "The work was not finished.")]);
  });
  columnsForm.addEventListener("submit", (event) => {
    event.preventDefault();
    if (lastFile) solve([lastFile]);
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
    (error) => [make("h3", {}, failureTitle), make("p", {}, sentence(detailOf(error)))],
  );
  if (!signal.aborted) end(failure);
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
function solve([file, ...others]) {
  results.hidden = true;
  if (others.length > 0) {
    run("Too many files", () => Promise.reject(new Error("drop one file at a time")));
    return;
  }
  lastFile = file;
  findAs("again", HTMLButtonElement).disabled = false;
  const fields = [...new FormData(columnsForm)].map(([name, value]) => [
    name,
    String(value).trim(),
  ]);
  const columns = Object.fromEntries(fields.filter(([, value]) => value));

  run(`No results for ${file.name}`, async (watch) => {
    const { summary, problems, isAll } = await solveFile(file, columns, watch);
    solved = { file, columns, rows: summary.rows };
    find("results-title").textContent = file.name;
    showTotals(summary);
    showProblems(problems, isAll);
    results.hidden = false;
    find("file").scrollIntoView({ block: "nearest" });
    const found = `${isAll ? "" : "more than "}${counted(problems.length, "problem row")}`;
    say(`${file.name} has ${counted(summary.rows, "puzzle")} and ${found}.`);
  });
}

/** @param {Watch} watch */
async function download(watch) {
  if (!solved) return;
  const { file, columns, rows } = solved;
  const spreadsheet = String(findAs("spreadsheet", HTMLInputElement).checked);
  const csv = await fetchCsv(file, { ...columns, spreadsheet }, rows, watch);
  const name = `${file.name.replace(/(\.\w+)?(\.gz|\.zst)?$/, "")}-results.csv`;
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
