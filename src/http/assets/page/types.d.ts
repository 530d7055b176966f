// The API's answers, as openapi.yaml describes them, and what the modules hand to each other.
// Only the type checker reads this file.

export type Status = "unique" | "multiple" | "unsolvable" | "invalid" | "undecided";
export type Level = "easy" | "medium" | "hard" | "diabolical";
export type Cell = { row: number; col: number };
export type CellDigit = Cell & { digit: number };
export type Conflict = { unit: string; index: number; digit: number; cells: Cell[] };
export type Fault = { code: string; detail: string };

export type Validation = { board: string; complete: boolean; clues: number; conflicts: Conflict[] };
export type Solution = {
  status: Status;
  solution?: string;
  other_solution?: string;
  count?: number;
  count_exact?: boolean;
};
export type Step = {
  technique: string;
  rating: number;
  explanation: string;
  cells: Cell[];
  placements: CellDigit[];
  eliminations: CellDigit[];
};
export type Hint = { status: Status; steps?: Step[] };
export type Rating = {
  status: Status;
  rating?: number;
  level?: Level;
  lower_bound?: boolean;
  techniques?: Record<string, number>;
};
export type Puzzle = {
  puzzle: string;
  solution: string;
  clues: number;
  rating: number;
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
  generate: { puzzles: Puzzle[] };
}

export type Kind = Status | "error" | "correct" | "wrong";
export type Totals = Record<Kind | "rows", number>;
export type Summary = Totals & { elapsed_ms: number; input?: Reading };

export interface Reading {
  layout?: string;
  compression?: string;
  puzzle_column?: string;
  solution_column?: string;
  lines_skipped: number;
}

export interface Row {
  index: number;
  line: number;
  status: Status | "error";
  puzzle?: string;
  check_detail?: string;
  conflicts?: Conflict[];
  error?: Fault;
  fields?: Record<string, string>;
}

export type Line = Row | { summary: Summary } | { progress: Summary } | { aborted: Fault };

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

/** What is drawn on one cell, and how a screen reader says it. */
export interface Mark {
  tone?: Tone;
  /** Shown in place of what the cell holds. */
  digit?: string;
  /** In the corner: a digit that fits too, or digits that are struck out. */
  other?: string;
  struck?: string;
  says: string;
}

/** By the cell's place in reading order, from 0. */
export type Marks = Map<number, Mark>;

/** One of several things in a report, each with its own marks. */
export interface Choice {
  title: string;
  text: string;
  marks: Marks;
  /** The board that results from taking it. */
  board?: string;
}

/** An answer about the board, ready to be shown. */
export interface Report {
  tone: Tone;
  title: string;
  text: string;
  details?: Node[];
  marks?: Marks;
  choices?: Choice[];
  /** The button that takes the selected choice. */
  take?: string;
  /** The button that asks for repairs. */
  repair?: string;
}

/** How far a file has come. `fraction` is left out when the end is not known. */
export type Progress = { stage: string; detail: string; fraction?: number };

export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}
