// How the API's names and figures are said.

import { symbolOf } from "./game.js";

/** @import { Cell, Conflict, Kind, Row, Terms, Tone } from "./types.js" */

/** @type {Record<Kind, {name: string, tone: Tone, meaning: string}>} */
export const KINDS = {
  unique: { name: "One solution", tone: "good", meaning: "It is proved that no other exists." },
  multiple: {
    name: "Several solutions",
    tone: "warn",
    meaning: "The clues fit more than one grid.",
  },
  unsolvable: {
    name: "No solution",
    tone: "bad",
    meaning: "No rule is broken, yet no grid fits the clues.",
  },
  invalid: {
    name: "Breaks a rule",
    tone: "bad",
    meaning: "The clues conflict with each other.",
  },
  undecided: {
    name: "Undecided",
    tone: "warn",
    meaning: "It would take too long to prove how many solutions there are.",
  },
  error: { name: "Unreadable", tone: "plain", meaning: "The row holds no board." },
  correct: { name: "Correct answer", tone: "good", meaning: "The file's solution is right." },
  wrong: { name: "Wrong answer", tone: "bad", meaning: "The file's solution is not right." },
  unchecked: {
    name: "No answer given",
    tone: "warn",
    meaning: "The row has no solution to check.",
  },
  duplicates: { name: "Duplicate", tone: "warn", meaning: "An earlier row has the same puzzle." },
  passed: {
    name: "Correct prediction",
    tone: "good",
    meaning: "The prediction solves the puzzle.",
  },
  failed: { name: "Wrong prediction", tone: "bad", meaning: "The prediction does not solve it." },
};

/** @param {number} value */
export const number = (value) => Math.round(value).toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} bytes */
export const size = (bytes) =>
  bytes < 1e6 ? `${number(Math.ceil(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** @param {number} ms */
export const duration = (ms) =>
  ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {Record<string, string>} What the page calls the API's options. */
const LABELS = {
  puzzle_column: "Puzzle column",
  solution_column: "Solution column",
  prediction_column: "Predictions to grade",
};
/** A clause of advice that names an option, a setting or a command which the page does not have. */
const FOR_PROGRAMS = /; [^;]*(\b[a-z_]+=[\w`]|ignore_unknown_rules|`(curl|ninefold) )[^;]*/g;

/**
 * The API's details are phrases, and are written for programmers.
 * @param {string} detail
 */
export function sentence(detail) {
  const labelled = detail.replace(/`?\b(\w+_column)\b`?(=?)/g, (whole, name, equals) =>
    LABELS[name] ? `“${LABELS[name]}”${equals && " "}` : whole,
  );
  return capital(labelled.replace(FOR_PROGRAMS, ""))
    .replace(/`(.*?)`/g, "“$1”")
    .replace(/[^.]$/u, "$&.");
}

/**
 * "xy_wing" is "XY-wing", and "hidden_single" is "Hidden single".
 * @param {string} name
 */
export function technique(name) {
  const lettered = name.replace(/^([v-z]+)_/, (_, letters) => `${letters.toUpperCase()}-`);
  return capital(lettered.replaceAll("_", " "));
}

/** @param {Cell} cell */
export const place = ({ row, col }) => `row ${row}, column ${col}`;

/** @type {(conflict: Conflict, terms?: {regions?: string}) => string} */
export function conflict({ unit, index, digit = 0, detail }, terms) {
  // A detail starts with its rule's type.
  if (detail) return sentence(detail.replace(/^\w+:/, technique));
  const where = unit === "box" && terms?.regions ? "A region" : `${capital(unit)} ${index}`;
  return `${where} has more than one ${symbolOf(digit)}.`;
}

/**
 * By its line, unless it shares that with the puzzles before it.
 * @param {Row} row
 */
export const rowName = ({ index, line }) =>
  line < index ? `puzzle ${number(index)}` : `line ${number(line)}`;

/** @param {number} share Rounded down, so that only all is 100%. */
export const percent = (share) => `${Math.floor(1000 * share) / 10}%`;
