// The page says only what it knows, and offers only what it can do.

import assert from "node:assert/strict";

import {
  CLIPBOARD,
  MAKER_FILE,
  PHONE,
  PUZZLE,
  SOLUTION,
  TWO_SOLUTIONS,
  UNSOLVABLE,
  ask,
  button,
  cell,
  marks,
  open,
  order,
  pageTests,
  paste,
  reports,
  seen,
  shows,
} from "./helper.js";

const test = pageTests();

test("a puzzle with no solution, or several, says so when play starts", async (page, url) => {
  for (const [board, verdict] of [
    [UNSOLVABLE, "No solution"],
    [TWO_SOLUTIONS, "Several solutions"],
  ]) {
    await open(page, url, `${board}&edit`);
    await reports(page, /\d clues/);
    await button(page, "Play").click();
    await reports(page, verdict);
  }
});

test("a verdict goes with the board that it was given for", async (page, url) => {
  await open(page, url, `${PUZZLE}&entries=${SOLUTION}`);
  await reports(page, "Solved!");
  await page.route("**/validate", () => {});
  await cell(page, 2).press("1");
  assert.doesNotMatch(await page.locator("#report").innerText(), /Solved|No conflicts/);
  assert.equal(await page.locator(".won").count(), 0);
});

test("rules that could not be drawn are missed aloud, until they are", async (page, url) => {
  await open(page, url);
  await page.route("**/render", (route) => route.abort());
  await order(page, 6, "killer", "easy");
  await button(page, "New puzzle").click();
  await reports(page, /rules are missing.*A new easy|A new easy.*rules are missing/s);
  await page.unroute("**/render");
  await cell(page, 0).press("1");
  await shows(page, "#legend", "Killer");
  assert.equal(await page.locator("#undrawn").isVisible(), false);
});

test(
  "SudokuMaker's puzzle keeps its words, and opens in SudokuPad",
  async (page, url) => {
    await open(page, url);
    await paste(page, JSON.stringify(MAKER_FILE));
    await reports(page, "13 cells to go");
    await page.reload();
    await shows(page, ".notes", /Монday <b> by a setter\s*Mind the X.\s*Diagonal/);
    await button(page, "SudokuPad").click();
    const link = await page.getByRole("link", { name: "sudokupad.app" }).getAttribute("href");
    const [read, solved] = await Promise.all(["validate", "solve"].map((it) => ask(url, it, link)));
    assert.deepEqual([read.title, solved.solution], ["Монday <b>", "4123321414322341"]);
  },
  CLIPBOARD,
);

test(
  "a rule that is not applied is named, and can be left out",
  async (page, url) => {
    await open(page, url);
    await paste(page, JSON.stringify({ board: TWO_SOLUTIONS, variant: "туман" }));
    await reports(page, /Not all of it was used.*туман/s);
    await page.reload();
    await reports(page, /Some rules are not checked.*туман/s);
    await button(page, "Leave them out").click();
    await reports(page, "Several solutions");
  },
  CLIPBOARD,
);

test(
  "the page's own link can be pasted, and a grid with its line under it",
  async (page, url) => {
    await open(page, url, TWO_SOLUTIONS);
    const grid = PUZZLE.match(/.{9}/g).join("\n");
    await paste(page, `${grid}\n\n${SOLUTION}`);
    await reports(page, "That is not a board");
    await paste(page, `${grid}\n\n${PUZZLE.replaceAll(".", "0")}\n`);
    await reports(page, "51 cells to go");
    await paste(page, `${url}#board=${PUZZLE}&entries=004&marks=---26`);
    await reports(page, "50 cells to go");
    assert.deepEqual([await seen(page, ".clue"), (await marks(page))[3]], [PUZZLE, "26"]);
  },
  CLIPBOARD,
);

test("a jigsaw's clash is in a region", async (page, url) => {
  const puzzle = { size: 4, regions: "aaababbbccddccdd", board: "..1.1..........." };
  await open(page, url, encodeURIComponent(JSON.stringify(puzzle)));
  await reports(page, "A region has more than one 1");
});

test("at the small sizes, just the puzzles that can be made are offered", async (page, url) => {
  await open(page, url);
  const options = (id) =>
    page.locator(`#${id} option`).evaluateAll((all) => all.map((it) => [it.value, it.disabled]));
  for (const size of [4, 6]) {
    await page.getByLabel("Size", { exact: true }).selectOption(String(size));
    for (const [variant, isBarred] of await options("variant")) {
      if (!isBarred) await page.getByLabel("Variant", { exact: true }).selectOption(variant);
      for (const [level, isDisabled] of await options("level")) {
        const made = await ask(url, "generate", { size, variant: variant || null, level, seed: 1 });
        assert.equal(!made.puzzles, isBarred || isDisabled, `${size} ${variant} ${level}`);
      }
    }
  }
});

test(
  "the choices outlast a reload, cages are asked for as a link, and an error is in view",
  async (page, url) => {
    await open(page, url);
    await order(page, 6, "killer", "hard");
    await page.reload();
    assert.equal(await page.getByLabel("Level", { exact: true }).inputValue(), "hard");
    await button(page, "Enter your own").tap();
    await shows(page, "#paste-error", "can't be typed");
    await button(page, "Cancel").tap();
    await page.route("**/generate", (route) => route.fulfill({ status: 413, body: "<html>" }));
    await button(page, "New puzzle").tap();
    await reports(page, "larger than a proxy");
    assert.ok((await page.locator("#report-title").boundingBox()).y >= 0);
  },
  { ...PHONE, viewport: { width: 320, height: 400 } },
);
