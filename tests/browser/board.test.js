// Entering a puzzle, and asking about it.

import assert from "node:assert/strict";

import {
  CLIPBOARD,
  EMPTY,
  INVALID,
  LINK,
  PUZZLE,
  SOLUTION,
  TWO_SOLUTIONS,
  UNSOLVABLE,
  ask,
  button,
  cell,
  corners,
  lit,
  open,
  order,
  pageTests,
  paste,
  press,
  reports,
  seen,
  shows,
} from "./helper.js";
import { startProxy } from "./proxy.js";

const test = pageTests();
const rows = PUZZLE.match(/.{9}/g);

test("a puzzle is typed as a typist would, then played", async (page, url) => {
  await open(page, url);
  await button(page, "Enter your own").click();
  const lines = rows.map((row, index) => row.replaceAll(".", "0x- ."[index % 5]));
  await page.keyboard.type(`${lines[0].trimEnd()}\n${lines.slice(1, 7).join("\n")}\n`);
  await page.keyboard.type(`${lines[7]}${lines[8]}1`);
  await shows(page, "#notice p", "one more than the board has");
  await reports(page, "30 clues");
  await page.keyboard.press("Enter");
  await reports(page, "51 cells to go");
  assert.equal(await seen(page, ".clue"), PUZZLE);
});

test("keys move, overwrite and erase, and Clear leaves the keyboard on the board", async (page, url) => {
  await open(page, url, `${PUZZLE}&edit`);
  await cell(page, 3).click();
  await press(page, "2 Backspace");
  assert.equal(await seen(page), PUZZLE);
  await button(page, "Clear").click();
  await press(
    page,
    "ArrowUp ArrowLeft 1 a 2 3 Backspace Home 4 Enter 5 End 6 Control+End 7 ArrowLeft 9",
  );
  assert.equal(await seen(page), `${"42.......5.......6".padEnd(79, ".")}97`);
  await press(page, "Delete");
  assert.equal((await seen(page)).slice(79), "9.");
});

test("conflicts light up as they are typed, and go out", async (page, url) => {
  await open(page, url, PUZZLE);
  await cell(page, 2).press("8");
  await reports(page, "Column 3 has more than one 8.");
  await shows(page, "[role=status]", "Column 3 has more than one 8.");
  assert.deepEqual(await lit(page, "bad"), [2, 20]);
  assert.equal(await cell(page, 20).getAttribute("aria-invalid"), "true");
  await press(page, "Delete");
  await reports(page, "No conflicts");
  assert.deepEqual(await lit(page, "bad"), []);
});

test(
  "every form of board can be pasted",
  async (page, url) => {
    await open(page, url);
    const boxed = rows.map(
      (row, index) => `${index % 3 ? "" : "+---+---+---+\n"}|${row.match(/.../g).join("|")}|`,
    );
    const numbers = rows.map((row) => [...row].map((digit) => Number(digit) || 0));
    for (const text of [
      PUZZLE.replaceAll(".", "0"),
      rows.join("\r\n"),
      boxed.join("\n"),
      JSON.stringify(numbers),
    ]) {
      await button(page, "Enter your own").click();
      await reports(page, "An empty board");
      await paste(page, text);
      await reports(page, "51 cells to go");
      assert.equal(await seen(page, ".clue"), PUZZLE);
    }
    await paste(page, PUZZLE.slice(1));
    await reports(page, /That is not a board.*80 cells/s);
    assert.equal(await seen(page), PUZZLE);
    await paste(page, '{"size": 4, "board": "12..............", "variant": "diagonal"}');
    await reports(page, "14 cells to go");
    await shows(page, "#legend", "Diagonal");
  },
  CLIPBOARD,
);

test(
  "an f-puzzles link opens with its rules, which a reload keeps",
  async (page, url) => {
    await open(page, url);
    await paste(page, LINK);
    await reports(page, "33 cells to go");
    await page.reload();
    await reports(page, "33 cells to go");
    const legend = await page.locator("#legend").textContent();
    for (const rule of ["Killer", "Thermometer", "White dot", "Sandwich"])
      assert.ok(legend.includes(rule), rule);

    // The cells lie on the drawing, which has a clue outside: the cage's sum is in r1c2.
    const sum = await page.locator("#drawing text", { hasText: /^5$/ }).boundingBox();
    const box = await cell(page, 1).boundingBox();
    assert.ok(Math.hypot(sum.x - box.x, sum.y - box.y) < box.width / 8);
    await cell(page, 1).press("6");
    await cell(page, 2).press("5");
    await reports(page, /1 conflict.*cage/is);
  },
  CLIPBOARD,
);

test("the paste dialog keeps bad text to be mended", async (page, url) => {
  await open(page, url, EMPTY);
  await button(page, "Paste…").click();
  await page.getByLabel("One line of cells").fill(rows.with(3, "8...6...").join("\n"));
  await button(page, "Read board").click();
  await shows(page, "dialog [role=alert]", /row 4 has 8 cells/i);
  await page.getByLabel("One line of cells").fill(rows.join("\n"));
  await button(page, "Read board").click();
  await reports(page, "51 cells to go");
  assert.equal(await page.locator("#paste-dialog").isVisible(), false);
});

test(
  "a solution is shown, and stays when the link is copied",
  async (page, url) => {
    await open(page, url, PUZZLE);
    await button(page, "Solve").click();
    await reports(page, "One solution");
    await button(page, "Copy link").click();
    await shows(page, "#notice p", "Link copied");
    assert.equal(await seen(page), SOLUTION);
    assert.equal(
      await cell(page, 2).locator(".unseen").textContent(),
      "Row 1, column 3: empty, solved as 4",
    );
    await press(page, "Escape");
    assert.equal(await seen(page), PUZZLE);
  },
  CLIPBOARD,
);

test("two solutions are shown where they differ", async (page, url) => {
  await open(page, url, TWO_SOLUTIONS);
  await button(page, "Solve").click();
  await reports(page, "Exactly 2 solutions");
  const { solution, other_solution } = await ask(url, "solve", TWO_SOLUTIONS);
  const others = [...other_solution].map((digit, index) =>
    digit === solution[index] ? "" : digit,
  );
  assert.deepEqual(
    await lit(page, "warn"),
    others.flatMap((digit, index) => (digit ? [index] : [])),
  );
  assert.equal(await seen(page), solution);
  assert.deepEqual(await corners(page), others);
});

test("a new puzzle has the level that was asked for, and keeps its rating in play", async (page, url) => {
  await open(page, url);
  await order(page, 9, "", "diabolical");
  await button(page, "New puzzle").click();
  await reports(page, "A new diabolical puzzle");
  const rated = await ask(url, "rate", await seen(page));
  for (let hints = 0; hints < 3; hints++) {
    await button(page, "Hint").click();
    await page.getByRole("button", { name: "Place the" }).click();
  }
  await button(page, "Rate").click();
  await reports(page, new RegExp(`Diabolical, rated (at least )?${rated.rating.toFixed(1)}`));
  assert.deepEqual(
    await page.locator("#report td:last-child").allTextContents(),
    Object.values(rated.techniques).reverse().map(String),
  );
});

test("new puzzles of other sizes and variants are drawn, and take hints", async (page, url) => {
  await open(page, url);
  for (const [size, variant, rule] of [
    [4, "windoku", "Windoku"],
    [6, "jigsaw", "Jigsaw"],
    [6, "killer", "Killer"],
    [8, "anti_king", "Anti-king"],
    [9, "anti_knight", "Anti-knight"],
    [12, "diagonal", "Diagonal"],
    [16, ""],
  ]) {
    await order(page, size, variant, "easy");
    await button(page, "New puzzle").click();
    await reports(page, "A new easy puzzle");
    if (rule) await shows(page, "#legend", rule);
    const clues = await seen(page);
    assert.equal(clues.length, size * size);
    await button(page, "Hint").click();
    await page.getByRole("button", { name: "Place the" }).click();
    await page.reload();
    await reports(page, "No conflicts");
    assert.equal(await seen(page, ".clue"), clues);
    assert.match(await seen(page, ".entry"), /^\.*[1-9A-G]\.*$/);
  }
});

test("a board without one solution is offered repairs", async (page, url) => {
  for (const [board, question, offer] of [
    [UNSOLVABLE, "Solve", "Find a repair"],
    [PUZZLE.replace("53.", "535"), "Hint", "Find a repair"],
    [TWO_SOLUTIONS, "Rate", "Make it unique"],
  ]) {
    await page.goto("about:blank");
    await open(page, url, board);
    await button(page, question).click();
    await button(page, offer).click();
    await button(page, "Next step").click();
    const chosen = (await ask(url, "repair", board)).repairs[1];
    assert.equal(await seen(page), chosen.board);
    await button(page, "Apply it").click();
    await reports(page, "No conflicts");
    assert.equal(await seen(page, ".clue"), chosen.board);
  }
});

test("an answer that comes after the board has changed is not shown", async (page, url) => {
  await open(page, url, PUZZLE);
  await page.route("**/solve", () => {});
  await Promise.all([page.waitForRequest("**/solve"), button(page, "Solve").click()]);
  await Promise.all([page.waitForEvent("requestfailed"), cell(page, 2).press("4")]);
  await reports(page, "50 cells to go");
});

test("an old hint can't be taken, and a clash typed offline is found later", async (page, url) => {
  await open(page, url, PUZZLE);
  await button(page, "Hint").click();
  await reports(page, "A hint");
  await page.route("**/validate", (route) => route.abort());
  await cell(page, 2).press("8");
  assert.equal(await page.locator("#take").isEnabled(), false);
  await reports(page, /Not checked.*could not be reached/s);
  await page.unroute("**/validate");
  await button(page, "Hint").click();
  await reports(page, "1 mistake");
  assert.deepEqual(await lit(page, "bad"), [2]);
  await press(page, "Escape");
  await reports(page, "2 conflicts");
  assert.deepEqual(await lit(page, "bad"), [2, 20]);
});

test("a service that is down, hidden or hanging is reported in plain words", async (page, url) => {
  await page.addInitScript(() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => timeout(window.patience ?? ms);
  });
  await open(page, url, INVALID);
  for (const [reply, words] of [
    [(route) => route.abort(), "The service could not be reached."],
    [(route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }), "(status 502)"],
    [(route) => route.fulfill({ body: "<h1>Sign in</h1>" }), "a proxy or a login page"],
    [() => {}, "did not answer in time"],
  ]) {
    await page.route("**/solve", reply);
    if (words.includes("in time")) await page.evaluate(() => (window.patience = 50));
    await button(page, "Solve").click();
    await reports(page, words);
  }
});

test("the page works under a path prefix", async (page, url, context) => {
  await open(page, await startProxy(context, url));
  await button(page, "Solve").click();
  await reports(page, "One solution");
  await button(page, "Try a sample").click();
  await shows(page, "#chart tr", /Correct answer\s*500/);
  await page.getByRole("link", { name: "API explorer" }).click();
  await page.getByText("Solve a board").waitFor();
});
