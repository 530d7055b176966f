// Gets a file's totals and problem rows, or its CSV. An answer that is not whole is an error.

import { Refusal, parse } from "./api.js";
import { BrokenAnswer, upload } from "./upload.js";
import { counted, size } from "./words.js";

/** @import { Line, Row, Summary, Watch } from "./types.js" */

const MOST_PROBLEMS = 1000;
/** The browser holds all of an answer's text until it ends, so a longer one is given up. */
const MOST_CHARACTERS = 32e6;
/** Enough of a CSV's end to hold its last row. */
const TAIL_BYTES = 2e6;
const CUT_SHORT = "the answer ended before its last line";

class TooLong extends Error {}
class Enough extends Error {}

/**
 * @param {File} file
 * @param {Record<string, string>} choices
 * @param {Watch} watch
 * @returns {Promise<{summary: Summary, problems: Row[], isAll: boolean}>}
 */
export async function solveFile(file, choices, watch) {
  /** @type {Row[]} */
  const problems = [];
  try {
    const summary = await readLines(
      file,
      { ...choices, only: "problems", progress: "true" },
      watch,
      (row) => problems.length <= MOST_PROBLEMS && problems.push(row) > 0,
    );
    return {
      summary,
      problems: problems.slice(0, MOST_PROBLEMS),
      isAll: problems.length <= MOST_PROBLEMS,
    };
  } catch (error) {
    if (error instanceof BrokenAnswer) {
      // At a break, browsers drop what they have not yet handed over, such as the `aborted` line.
      // A short answer fails with the cause, if that lies in the file.
      await readSummary(file, choices, watch);
    }
    if (!(error instanceof TooLong)) throw error;
    // The list has what it can hold; only the totals are still wanted.
    const summary = await readSummary(file, choices, watch);
    return { summary, problems: problems.slice(0, MOST_PROBLEMS), isAll: false };
  }
}

/**
 * The first rows that have one solution. The rest of the answer is not waited for.
 * @type {(file: File, choices: Record<string, string>, count: number, watch: Watch) => Promise<Row[]>}
 */
export async function firstUnique(file, choices, count, watch) {
  /** @type {Row[]} */
  const rows = [];
  const keep = (/** @type {Row} */ row) => {
    if (row.status === "unique" && rows.push(row) === count) throw new Enough();
    return true;
  };
  await readLines(file, choices, watch, keep).catch((error) => {
    if (!(error instanceof Enough)) throw error;
  });
  return rows;
}

/**
 * Sends the file a second time, for its totals alone.
 * @param {File} file
 * @param {Record<string, string>} choices
 * @param {Watch} watch
 */
function readSummary(file, choices, { signal, onProgress }) {
  /** @type {Watch} */
  const again = {
    signal,
    onProgress: (state) => onProgress({ ...state, stage: `${state.stage} again, for its totals` }),
  };
  return readLines(file, { ...choices, format: "summary" }, again, () => false);
}

/**
 * @param {File} file
 * @param {Record<string, string>} options
 * @param {Watch} watch
 * @param {(row: Row) => boolean} keep Gets the rows, until it says that it wants no more.
 */
async function readLines(file, options, watch, keep) {
  let [read, wantsRows] = [0, true];
  /** @type {Summary | undefined} */
  let summary;

  /** @param {string} text */
  const take = (text) => {
    const end = text.lastIndexOf("\n") + 1;
    const lines = text
      .slice(read, end)
      .split("\n")
      .filter((line) => line.trim());
    read = end;
    let done;
    for (const [index, json] of lines.entries()) {
      if (!wantsRows && index < lines.length - 1) continue;
      /** @type {Line} */
      const line = parse(json);
      if ("aborted" in line) throw new Refusal(line.aborted);
      if ("summary" in line) summary = line.summary;
      else if ("progress" in line) done = line.progress.rows;
      else if ("index" in line) {
        done = line.index;
        wantsRows &&= keep(line);
      }
    }
    if (done)
      watch.onProgress({
        stage: `Solving ${file.name}`,
        detail: `${counted(done, "puzzle")} so far`,
      });
  };

  const request = await upload(file, options, "text", watch, ({ responseText }) => {
    take(responseText);
    if (!summary && responseText.length > MOST_CHARACTERS) throw new TooLong();
  });
  take(request.responseText);
  if (!summary) throw new Error(CUT_SHORT);
  return summary;
}

/**
 * The browser keeps a blob outside the tab's memory, and on disk if it is large.
 * @param {File} file
 * @param {Record<string, string>} options
 * @param {number} rows How many the file is known to have.
 * @param {Watch} watch
 */
export async function fetchCsv(file, options, rows, watch) {
  const request = await upload(
    file,
    { ...options, format: "csv", keep_input: "true" },
    "blob",
    watch,
    (_, bytes) => watch.onProgress({ stage: "Fetching the CSV", detail: `${size(bytes)} so far` }),
  );
  /** @type {Blob | null} */
  const csv = request.response;
  if (!csv) throw new Error("the browser has no room for it, though the command line would have");
  // CSV has no summary, and a proxy may end a broken answer as if it were whole.
  const tail = await csv.slice(-TAIL_BYTES).text();
  if (!tail.endsWith("\n") || (rows > 0 && !tail.includes(`\n${rows},`)))
    throw new Error(CUT_SHORT);
  return csv;
}
