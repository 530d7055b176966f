// The API's answers, which come from openapi.yaml, and what the modules hand to each other.
// Only the type checker reads this file.

import type { components } from "../../../../crates/js/openapi.js";

type Schemas = components["schemas"];

export type Status = Schemas["Status"];
export type Level = Schemas["Level"];
export type Cell = Schemas["Cell"];
export type CellDigit = Schemas["CellDigit"];
export type Conflict = Schemas["Conflict"];
export type Warning = Schemas["Warning"];
export type Choices = Schemas["Choices"];
export type Puzzle = Schemas["PuzzleObject"];
export type Validation = Schemas["Validation"];
export type Solution = Schemas["Solution"];
export type Link = Schemas["Link"];
export type Step = Schemas["Step"];
export type Rating = Schemas["Difficulty"];
export type Generated = Schemas["GeneratedPuzzle"];
export type Repair = Schemas["Repair"];
export type Repairs = Schemas["Repairs"];
export type Links = Schemas["Links"];
export type Summary = Schemas["Summary"];
export type Reading = NonNullable<Summary["input"]>;
export type Row = Schemas["RowLine"] & { status: Status | "error" };
export type Line = Row | Schemas["Notice"];

/** All of a puzzle but its clues. */
export type Terms = Omit<Puzzle, "board">;
/** What a link says of its puzzle in words. */
export type About = Pick<Validation, "title" | "author" | "ruleset">;

export interface Questions {
  validate: [Schemas["ValidateRequest"], Validation];
  solve: [Schemas["SolveRequest"], Solution];
  hint: [Schemas["HintRequest"], Schemas["Hint"]];
  rate: [Schemas["RateRequest"], Rating];
  repair: [Schemas["RepairRequest"], Repairs];
  share: [Schemas["ShareRequest"], Links];
  generate: [Schemas["GenerateRequest"], Schemas["Generated"]];
}
export type Order = Schemas["GenerateRequest"];

type Counted = Status | "error" | "correct" | "wrong" | "unchecked";
export type Kind = Counted | "duplicates" | "passed" | "failed";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

/** A puzzle, and how far its player has come. */
export interface Game {
  mode: "edit" | "play";
  terms: Terms;
  about: About;
  clues: string;
  /** A clue may hide one, until the clue goes. */
  entries: string;
  /** For each cell, its pencil marks in order, with those that a digit hides. */
  marks: string[];
}

/** An answer that holds for as long as the game's `key` is this one. */
export type Known<Answer> = { key: string; answer?: Answer; failure?: Error };

export interface Facts {
  /** About the digits in view. */
  validation: Validation;
  /** About the clues. */
  proof: Solution;
  /** Of the rules. */
  drawing: SVGSVGElement;
}

export interface State {
  game: Game;
  /** What undo and redo lead to. */
  past: Pick<State, "game" | "cursor">[];
  future: Pick<State, "game" | "cursor">[];
  /** Counts the puzzles that have been opened. Each has an entry in the browser's history. */
  visit: number;
  cursor: number;
  /** The cell that was typed in last, if that was the last thing done. */
  typed?: number;
  /** Whether a digit makes a mark. */
  pencil: boolean;
  facts: { [Name in keyof Facts]?: Known<Facts[Name]> };
  /** The answer to a question about `game`, which is shown in place of its status. */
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
  /** Shown in place of the player's, in each cell until they change its marks. */
  marks?: string[];
  links?: Link[];
  move?(game: Game): Game;
  cursor?: number;
}

/** One of a hint's steps, or one of several repairs. */
export type Choice = Overlay & { title: string; text: string };

export type Offer = { label: string; run(): void };

/** An answer about the board, ready to be shown. */
export interface Report extends Overlay {
  tone: Tone;
  title: string;
  text: string;
  items?: string[];
  details?: Node[];
  choices?: Choice[];
  /** The player's marks when a hint was given. It stays open while they change them. */
  marksBefore?: string[];
  /** The button that makes the move. */
  take?: string;
  /** A button for something else. */
  offer?: Offer;
  status?: Status;
  isWon?: boolean;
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
