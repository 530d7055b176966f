// Questions for the package and for the server, and a way to put them to the package.

const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const THERMO = {
  size: 4,
  rules: [{ type: "thermo", cells: ["r1c1", "r1c2", { row: 2, col: 2 }] }],
};

const boards = [PUZZLE, HARD, "55" + PUZZLE.slice(2), PUZZLE.slice(1), ".".repeat(81), THERMO];
const routes = ["validate", "solve", "hint", "rate", "repair", "analyze", "render", "share"];
const variants = [undefined, "killer", "jigsaw", "anti_knight"];

/** Each is a route and its body. */
export const QUESTIONS = [
  ...routes.flatMap((route) => boards.map((board) => [route, { board }])),
  ["solve", { board: THERMO, count_limit: 1000 }],
  ["solve", { board: ".".repeat(256), size: 16 }],
  ["solve", { board: PUZZLE, limit: 3 }],
  ["rate", { board: HARD, steps: true }],
  ["share", { board: PUZZLE, title: "Ünï <b>" }],
  ...variants.flatMap((variant) =>
    ["easy", "hard"].map((level) => ["generate", { variant, level, count: 2, seed: "2026-12-31" }]),
  ),
  ["generate", { size: 16, level: "easy", seed: 2 ** 53 - 1 }],
  ["generate", { rating: "3.0-3.4", symmetry: "mirror", seed: 7 }],
];

export function answers(ninefold) {
  return QUESTIONS.map(([route, { board, ...options }]) => {
    try {
      return route === "generate" ? ninefold.generate(options) : ninefold[route](board, options);
    } catch (error) {
      if (!(error instanceof ninefold.InputError)) throw error;
      return { code: error.code };
    }
  });
}
