// The API's answers, as openapi.yaml describes them, and what the modules hand to each other.
// Only the type checker reads this file.

export type Status = "unique" | "multiple" | "unsolvable" | "invalid" | "undecided";
export type Level = "easy" | "medium" | "hard" | "diabolical";
export type Cell = { row: number; col: number };
export type CellDigit = Cell & { digit: number };
export type Conflict = {
  unit: string;
  index: number;
  digit?: number;
  cells: Cell[];
  detail?: string;
};
export type Warning = { code: string; detail: string };
export type Choices = { option: string; values: string[] };
export type Fault = Warning & { choices?: Choices };

/** All of a puzzle but its clues. */
export type Terms = {
  size: number;
  box?: [number, number];
  regions?: string;
  candidates?: number[][];
  rules?: { type: string }[];
};
export type Puzzle = Terms & { board: string };

export type Validation = {
  board: string;
  complete: boolean;
  clues: number;
  conflicts: Conflict[];
  candidates?: string[];
  puzzle?: Puzzle;
  warnings?: Warning[];
};
export type Solution = {
  status: Status;
  solution?: string;
  other_solution?: string;
  count?: number;
  count_exact?: boolean;
};
export type Link = { from: CellDigit[]; to: CellDigit[]; strong: boolean };
export type Step = {
  technique: string;
  explanation: string;
  cells: Cell[];
  placements: CellDigit[];
  eliminations: CellDigit[];
  links?: Link[];
  moves?: Pick<Step, "explanation" | "cells" | "placements" | "eliminations">[];
};
export type Hint = { status: Status; mistakes?: Cell[]; steps?: Step[]; candidates?: string[] };
export type Rating = {
  status: Status;
  rating?: number;
  level?: Level;
  lower_bound?: boolean;
  techniques?: Record<string, number>;
};
export type Generated = {
  puzzle: string | Puzzle;
  solution: string;
  clues: number;
  rating?: number;
  level: Level;
};
export type Repair = {
  changes: (Cell & { from: number; to: number })[];
  board: string;
  status: Status;
};
export type Repairs = { status: Status; repairs?: Repair[]; detail?: string };

export interface Answers {
  validate: Validation;
  solve: Solution;
  hint: Hint;
  rate: Rating;
  repair: Repairs;
  generate: { puzzles: Generated[] };
}

type Counted = Status | "error" | "correct" | "wrong" | "unchecked";
export type Kind = Counted | "duplicates" | "passed" | "failed";
export type Summary = Record<Counted | "rows", number> & {
  elapsed_ms: number;
  duplicates?: number;
  grades?: { correct: number; wrong: number; cell_accuracy: number };
  input?: Reading;
  warnings?: Warning[];
};

export interface Reading {
  file_type?: string;
  member?: string;
  sheet?: string;
  layout?: string;
  compression?: string;
  size?: number;
  puzzle_column?: string;
  solution_column?: string;
  box?: [number, number];
  lines_skipped: number;
}

export interface Row {
  index: number;
  line: number;
  status: Status | "error";
  puzzle?: string;
  text?: string;
  solution?: string;
  given_solution?: string;
  check_detail?: string;
  duplicate_of?: number;
  grade?: "correct" | "wrong";
  cell_accuracy?: number;
  conflicts?: Conflict[];
  error?: Fault;
  fields?: Record<string, string>;
}

export type Line = Row | { summary: Summary } | { progress: Summary } | { aborted: Fault };

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

/** A puzzle, and how far its player has come. */
export interface Game {
  mode: "edit" | "play";
  terms: Terms;
  clues: string;
  entries: string;
  /** For each cell, its pencil marks in order. */
  marks: string[];
}

export interface State {
  game: Game;
  /** What undo and redo lead to. */
  past: Game[];
  future: Game[];
  /** Counts the puzzles that have been opened. Each has an entry in the browser's history. */
  visit: number;
  cursor: number;
  /** The cell that was typed in last, if that was the last thing done. */
  typed?: number;
  /** Whether a digit makes a mark. */
  pencil: boolean;
  /** The picture of some terms, which are given as JSON. */
  drawing?: { terms: string; svg: SVGSVGElement };
  /** The game that `conflicts` and `status` are about. They stay until the next is checked. */
  checked?: Game;
  conflicts: number[];
  status: Report;
  /** The answer to a question about `game`, which is shown in place of `status`. */
  report?: Report;
  choice: number;
  waiting: boolean;
  /** A passing word, which leaves the report as it is. */
  notice?: { text: string };
}

/** What is drawn on one cell, and how a screen reader says it. */
export interface Highlight {
  tone?: Tone;
  /** Shown in place of what the cell holds. */
  digit?: string;
  corner?: string;
  /** Marks that are ruled out, and marks that a chain runs through. */
  struck?: string[];
  lit?: string[];
  says: string;
}

/** What an answer shows on the board, and the move that it offers. */
export interface Overlay {
  /** By the cell's place in reading order, from 0. */
  cells?: Map<number, Highlight>;
  /** Shown in place of the player's. */
  marks?: string[];
  links?: Link[];
  game?: Game;
  cursor?: number;
}

/** One of a hint's steps, or one of several repairs. */
export type Choice = Overlay & { title: string; text: string };

/** An answer about the board, ready to be shown. */
export interface Report extends Overlay {
  tone: Tone;
  title: string;
  text: string;
  details?: Node[];
  choices?: Choice[];
  /** The button that makes the move. */
  take?: string;
  /** A button for something else. */
  offer?: { label: string; run(): void };
  status?: Status;
  isWon?: boolean;
  isFailure?: boolean;
  /** What to print in place of the page. */
  sheet?: Node[];
}

/** How far a file has come. `fraction` is left out when the end is not known. */
export type Progress = { stage: string; detail: string; fraction?: number };

export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

declare global {
  interface Window {
    trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
  }
}
