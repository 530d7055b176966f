// Playing a puzzle: digits, marks, hints and links.

import assert from "node:assert/strict";

import {
  CHAINED,
  CLIPBOARD,
  EMPTY,
  LONG_HINT,
  PHONE,
  PUZZLE,
  SOLUTION,
  ask,
  button,
  cell,
  indexOf,
  lit,
  marks,
  open,
  pageTests,
  press,
  reports,
  seen,
  shows,
} from "./helper.js";

const test = pageTests();
const entries = (digits) => digits.padEnd(81, ".");

test("clues are locked and look different, and Backspace takes the digit just typed", async (page, url) => {
  await open(page, url, PUZZLE);
  await cell(page, 0).click();
  await press(page, "9 Delete ArrowRight ArrowRight 4 ArrowRight 6 Backspace");
  await shows(page, "#notice p", "That is a clue");
  assert.equal(await seen(page, ".clue"), PUZZLE);
  assert.equal(await seen(page, ".entry"), entries("..4"));
  const look = (digit) => [getComputedStyle(digit).color, getComputedStyle(digit).fontWeight];
  const [clue, entry] = await Promise.all(
    [0, 2].map((at) => cell(page, at).locator("b").evaluate(look)),
  );
  assert.ok(clue[0] !== entry[0] && clue[1] !== entry[1]);
});

test("marks are made by hand or filled in, and a digit rubs out those that it sees", async (page, url) => {
  await open(page, url, PUZZLE);
  await cell(page, 2).click();
  await press(page, "Shift+Digit4 Shift+Digit2 Space 1 9 9 Space ArrowRight");
  assert.deepEqual((await marks(page)).filter(Boolean), ["124"]);
  await press(page, "ArrowLeft Shift+Digit1");
  await button(page, "Fill marks").click();
  await cell(page, 3).locator(".marks").waitFor();
  assert.deepEqual((await marks(page)).slice(0, 6), ["", "", "24", "26", "", "2468"]);
  await cell(page, 3).press("2");
  assert.deepEqual((await marks(page)).slice(0, 6), ["", "", "4", "", "", "468"]);
});

test("moves and a restart can be undone and redone", async (page, url) => {
  await open(page, url, PUZZLE);
  await cell(page, 2).press("4");
  await cell(page, 3).press("6");
  await button(page, "Restart").click();
  assert.equal(await seen(page), PUZZLE);
  await button(page, "Undo").click();
  await press(page, "Control+z");
  assert.equal(await seen(page, ".entry"), entries("..4"));
  await press(page, "Control+Shift+Z");
  assert.equal(await seen(page, ".entry"), entries("..46"));
  await cell(page, 5).press("8");
  assert.equal(await button(page, "Redo").isEnabled(), false);
});

test("the last digit wins the game", async (page, url) => {
  await open(page, url, `${PUZZLE}&entries=${SOLUTION.replace("534", "530")}`);
  await reports(page, "1 cell to go");
  await cell(page, 2).press("4");
  await reports(page, "Solved!");
});

test(
  "a link keeps the clues, digits and marks, and Back undoes a new board",
  async (page, url) => {
    await open(page, url, PUZZLE);
    await cell(page, 2).press("4");
    await cell(page, 3).press("Shift+Digit6");
    await button(page, "Copy link").click();
    await shows(page, "#notice p", "Link copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, page.url());
    await button(page, "Enter your own").click();
    await reports(page, "An empty board");
    await page.goBack();
    await reports(page, "50 cells to go");

    await page.goto("about:blank");
    await open(page, link);
    assert.deepEqual(
      [await seen(page, ".clue"), await seen(page, ".entry")],
      [PUZZLE, entries("..4")],
    );
    assert.equal((await marks(page))[3], "6");
  },
  CLIPBOARD,
);

test("links with a board alone open, and damaged ones say so", async (page, url) => {
  for (const [board, report] of [
    [PUZZLE.replaceAll(".", "0"), "51 cells to go"],
    [EMPTY.replaceAll(".", "0"), "An empty board"],
    [PUZZLE.replaceAll(".", "x"), "51 cells to go"],
    ["<b>12</b>", "The link holds no board"],
    [`${PUZZLE}&rules=eyJzaXpl`, "may have been cut short"],
  ]) {
    await page.goto(`${url}#board=${board}`);
    await reports(page, report);
  }
});

test("a hint lights its cells, gives its reason, and can be taken", async (page, url) => {
  await open(page, url, PUZZLE);
  const [step] = (await ask(url, "hint", PUZZLE)).steps;
  const goal = indexOf(step.placements[0]);
  await button(page, "Hint").click();
  await reports(page, step.explanation);
  assert.deepEqual(await lit(page, "good"), [goal]);
  assert.deepEqual(
    await lit(page, "accent"),
    step.cells.map(indexOf).filter((index) => index !== goal),
  );
  await button(page, `Place the ${SOLUTION[goal]}`).press("Enter");
  await reports(page, "50 cells to go");
  assert.equal(await seen(page, ".entry"), entries(SOLUTION[goal].padStart(goal + 1, ".")));
  assert.ok(await cell(page, goal).evaluate((cell) => cell === document.activeElement));
});

test("a hint points at a wrong digit and at marks without the right one", async (page, url) => {
  await open(page, url, PUZZLE);
  await cell(page, 2).press("1");
  await cell(page, 3).press("Shift+Digit2");
  await button(page, "Hint").click();
  await reports(page, /2 mistakes.*column 3, 1 is wrong.*column 4, the marks lack/s);
  assert.deepEqual(await lit(page, "bad"), [2, 3]);
  await button(page, "Erase them").click();
  assert.deepEqual([await seen(page), (await marks(page)).join("")], [PUZZLE, ""]);
});

test("a chain is drawn between its marks, and what it rules out is remembered", async (page, url) => {
  const { steps, candidates } = await ask(url, "hint", CHAINED);
  await open(page, url, CHAINED);
  await button(page, "Hint").click();
  await reports(page, "1 of 3");
  const arrows = page.locator("#chain g path");
  assert.deepEqual(await arrows.evaluateAll((all) => all.map((path) => path.className.baseVal)), [
    "strong",
    "weak",
    "strong",
  ]);
  const [end] = steps[0].links[0].to;
  const mark = await cell(page, indexOf(end))
    .locator(".lit", { hasText: String(end.digit) })
    .boundingBox();
  const tip = await arrows.first().evaluate((path) => {
    const { x, y } = path
      .getPointAtLength(path.getTotalLength())
      .matrixTransform(path.getScreenCTM());
    return { x, y };
  });
  assert.ok(
    Math.hypot(tip.x - mark.x - mark.width / 2, tip.y - mark.y - mark.height / 2) < mark.width,
  );

  await button(page, "Place the digit").click();
  assert.equal(await arrows.count(), 0);
  const narrowed = indexOf(steps[0].eliminations[0]);
  assert.equal((await marks(page))[narrowed] || (await seen(page))[narrowed], candidates[narrowed]);
});

for (const [name, viewport] of [
  ["upright", PHONE.viewport],
  ["on its side", { width: 750, height: 342 }],
]) {
  test(
    `a phone ${name} plays by touch, and follows a long hint beside the board`,
    async (page, url) => {
      const isInView = (element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      };
      await open(page, url, LONG_HINT);
      await cell(page, 0).tap();
      await button(page, "5").tap();
      assert.equal(await seen(page, ".entry"), entries("5"));
      await button(page, "Erase").tap();
      assert.equal(await seen(page), LONG_HINT);

      const { steps } = await ask(url, "hint", LONG_HINT);
      await button(page, "Hint").tap();
      for (const [index, step] of steps.entries()) {
        await reports(page, `${index + 1} of ${steps.length}`);
        await reports(page, step.explanation);
        const struck = page.locator("#grid s");
        assert.deepEqual(
          await struck.allTextContents(),
          step.eliminations.map(({ digit }) => String(digit)),
        );
        const sizes = await struck.evaluateAll((all) =>
          all.map((mark) => parseFloat(getComputedStyle(mark).fontSize)),
        );
        assert.ok(sizes.every((size) => size >= 11));
        for (const id of ["#grid", "#stepper", "#take"])
          assert.ok(await page.locator(id).evaluate(isInView), id);
        if (index < steps.length - 1) await button(page, "Next step").tap();
      }
    },
    { ...PHONE, viewport },
  );
}
