// A small game under `tsc --strict`, played with a client made from openapi.yaml and with the package.

import assert from "node:assert/strict";

import * as ninefold from "ninefold";
import createClient from "openapi-fetch";

import type { components, paths } from "./openapi.js";

type Rule = components["schemas"]["Rule"];

const client = createClient<paths>({ baseUrl: process.argv[2] });

function data<Data>(reply: { data?: Data; error?: { detail: string } }): Data {
  assert.ok(reply.data, reply.error?.detail);
  return reply.data;
}

const order = { size: 6, variant: "killer", level: "easy", seed: "today" } as const;
const [made] = data(await client.GET("/generate", { params: { query: order } })).puzzles;
const givens = made.puzzle;
assert.deepEqual(ninefold.generate(order).puzzles, [made]);
assert.equal(
  data(await client.POST("/solve", { body: { board: givens } })).solution,
  made.solution,
);

const board = Array<number>(36).fill(0);
while (board.includes(0)) {
  const hint = data(await client.POST("/hint", { body: { board, givens } }));
  assert.deepEqual(ninefold.hint(board, { givens }), hint);
  const [{ row, col, digit }] = (hint.steps ?? []).flatMap((step) => step.placements);
  board[6 * (row - 1) + col - 1] = digit;
}
assert.equal(board.join(""), made.solution);
assert.ok(data(await client.POST("/validate", { body: { board, givens } })).complete);

const rules: Rule[] = [{ type: "cage", cells: ["r1c1", { row: 1, col: 2 }], value: 3 }];
const links = data(await client.POST("/share", { body: { size: 4, rules } }));
assert.equal(ninefold.solve(links.sudokupad, { count_limit: 100 }).count, 48);

export const illFormed: Rule[] = [
  // @ts-expect-error A cage needs cells.
  { type: "cage" },
  // @ts-expect-error A thermometer has no value.
  { type: "thermo", cells: [], value: 3 },
];
// @ts-expect-error There is no such option.
assert.throws(() => ninefold.solve(givens, { limit: 3 }), ninefold.InputError);
