// Tests the package as `scripts/check-js` has installed it, in the folder NINEFOLD_INSTALLED.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { PUZZLE, SOLUTION, startBrowser, startServer } from "../../../tests/browser/helper.js";
import { QUESTIONS, answers } from "./questions.js";

const installed = `${process.env.NINEFOLD_INSTALLED}/node_modules/ninefold`;
const ninefold = await import(`${installed}/index.js`);
const server = await startServer();
after(server.stop);

const expected = [];
for (const [route, body] of QUESTIONS) {
  const reply = await fetch(server.url + route, { method: "POST", body: JSON.stringify(body) });
  if (!reply.ok) expected.push({ code: (await reply.json()).code });
  else expected.push(await (route === "render" ? reply.text() : reply.json()));
}

test("Node gives the server's answers", () => {
  assert.ok(expected.filter((reply) => !reply.code).length > 45);
  assert.deepEqual(answers(ninefold), expected);
});

test("so do Chromium and a worker in it", async (context) => {
  const browser = await startBrowser();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const script = (send) => `import * as ninefold from "./ninefold/index.js";
    import { answers } from "./questions.js";
    ${send}(answers(ninefold));`;
  const files = {
    "questions.js": readFileSync(new URL("questions.js", import.meta.url)),
    "worker.js": script("postMessage"),
    "main.js": script("globalThis.found = "),
  };
  await page.context().route(`${server.url}*.js`, (route) => {
    const body = files[route.request().url().slice(server.url.length)];
    route.fulfill({ body, contentType: "text/javascript" });
  });
  await page.context().route(`${server.url}ninefold/*`, (route) => {
    route.fulfill({ path: `${installed}/${route.request().url().split("/").pop()}` });
  });
  await page.goto(`${server.url}healthz`);
  const found = await page.evaluate(async () => {
    const worker = new Worker("worker.js", { type: "module" });
    const sent = new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    await import("/main.js");
    return [globalThis.found, (await sent).data];
  });
  assert.deepEqual(found, [expected, expected]);
});

test("a bad row of many harms no other, and each form of a board is read", () => {
  const cells = [...PUZZLE].map((cell) => Number(cell) || 0);
  const good = [PUZZLE, cells, Uint8Array.from(cells), { board: PUZZLE }];
  const bad = ["123", null, "\ud800".repeat(81), cells.with(2, 261)];
  const rows = ninefold.solveMany([...bad, ...good]);
  const codes = ["wrong_length", "no_board", "not_a_board", "bad_character"];
  assert.deepEqual(
    rows.slice(0, 4).map((row) => row.error.code),
    codes,
  );
  assert.deepEqual(rows.slice(4), Array(4).fill({ status: "unique", solution: SOLUTION }));
  for (const board of good) assert.equal(ninefold.solve(board).solution, SOLUTION);
  const terms = { size: 4, variant: "diagonal" };
  assert.equal(ninefold.solveMany(["...3.2.........1"], terms)[0].solution, "4123321414322341");
});

test("a shuffle keeps a puzzle's form, and the work has its limit", () => {
  const [puzzle, solution] = [PUZZLE, SOLUTION].map((board) => ninefold.shuffle(board, 5));
  assert.notEqual(puzzle, PUZZLE);
  assert.equal(ninefold.solve(puzzle).solution, solution);
  assert.equal(ninefold.canonical(puzzle), ninefold.canonical(PUZZLE));
  assert.equal(ninefold.solve({ size: 16 }, { work_limit: 1 }).status, "undecided");
  assert.notEqual(ninefold.generate().seed, ninefold.generate().seed);
});
