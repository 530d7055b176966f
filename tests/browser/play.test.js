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
  UNSOLVABLE,
  ask,
  button,
  cell,
  indexOf,
  lit,
  marks,
  open,
  order,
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

test("marks are made by hand or filled in, and a digit hides those that it sees", async (page, url) => {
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

test("a hint points at a wrong digit, and erasing it brings back the marks that it hid", async (page, url) => {
  await open(page, url, PUZZLE);
  await button(page, "Fill marks").click();
  await cell(page, 2).locator(".marks").waitFor();
  const filled = await marks(page);
  await cell(page, 2).press("1");
  assert.notEqual((await marks(page))[6], filled[6]);
  await button(page, "Hint").click();
  await reports(page, /1 mistake.*column 3, 1 is wrong/s);
  assert.deepEqual(await lit(page, "bad"), [2]);
  await button(page, "Erase it").click();
  assert.deepEqual([await seen(page), await marks(page)], [PUZZLE, filled]);

  // Marks that are filled in beside a wrong digit lack nothing either.
  await button(page, "Restart").click();
  await cell(page, 2).press("1");
  await button(page, "Fill marks").click();
  await cell(page, 3).locator(".marks").waitFor();
  await cell(page, 2).press("Delete");
  assert.deepEqual(await marks(page), filled);
});

test("marks for one digit neither block a hint nor change it", async (page, url) => {
  const [step] = (await ask(url, "hint", PUZZLE)).steps;
  await open(page, url, `${PUZZLE}&marks=--2-2---4`);
  await button(page, "Hint").click();
  await reports(page, step.explanation);
  await button(page, "Place the 8").click();
  assert.deepEqual((await marks(page)).filter(Boolean), ["2", "2", "4"]);
});

test("a hint's steps can be followed by hand, and one that is done is passed over", async (page, url) => {
  const [step] = (await ask(url, "hint", CHAINED)).steps;
  await open(page, url, CHAINED);
  await button(page, "Hint").click();
  await reports(page, "1 of 3");
  const wanted = await marks(page);
  for (const mark of step.eliminations) {
    await cell(page, indexOf(mark)).press(`Shift+Digit${mark.digit}`);
    wanted[indexOf(mark)] = wanted[indexOf(mark)].replace(mark.digit, "");
  }
  await reports(page, "1 of 3");
  assert.deepEqual(await marks(page), wanted);
  await press(page, "Escape");
  assert.equal(
    (await marks(page))[indexOf(step.eliminations[0])],
    wanted[indexOf(step.eliminations[0])],
  );
  await button(page, "Hint").click();
  await reports(page, "1 of 2");
});

test("entries and marks outlive a repair, and a clue that hides them", async (page, url) => {
  await open(page, url, `${UNSOLVABLE}&entries=004&marks=---26`);
  await reports(page, "No solution");
  await button(page, "Find a repair").click();
  await button(page, "Apply it").click();
  await button(page, "Edit clues").click();
  await cell(page, 2).click();
  await press(page, "1 2");
  await page.reload();
  await reports(page, /./);
  await cell(page, 4).click();
  await press(page, "ArrowLeft Backspace ArrowLeft Backspace");
  await button(page, "Play").click();
  assert.deepEqual([await seen(page, ".entry"), (await marks(page))[3]], [entries("..4"), "26"]);
});

test("undo takes the cursor back too, and Shift with a letter makes a mark", async (page, url) => {
  await open(page, url);
  await button(page, "Enter your own").click();
  await press(page, "5 3 8 Control+z 4");
  assert.equal(await seen(page), entries("534"));
  await order(page, 12, "", "easy");
  await button(page, "Enter your own").click();
  await button(page, "Play").click();
  await press(page, "Shift+B ArrowRight c");
  assert.deepEqual([(await marks(page))[0], (await seen(page)).slice(0, 2)], ["B", ".C"]);
});

test("the keyboard works after a click on any control", async (page, url) => {
  await open(page, url, PUZZLE);
  const column = async () =>
    Number(
      (await page.locator("#grid [aria-selected=true] .unseen").textContent()).match(
        /column (\d)/,
      )[1],
    );
  for (const name of ["4", "Fill marks", "Undo", "Hint", "Solve", "Copy link"]) {
    await button(page, name).click();
    await reports(page, /./);
    const before = await column();
    await press(page, "ArrowRight");
    assert.equal(await column(), before + 1, name);
  }
  await press(page, "Space");
  assert.equal(await button(page, "Pencil").getAttribute("aria-pressed"), "true");
});

test("a supposition is drawn move by move", async (page, url) => {
  const order = { size: 6, variant: "killer", level: "diabolical", seed: 1 };
  const [{ puzzle }] = (await ask(url, "generate", order)).puzzles;
  await open(page, url, encodeURIComponent(JSON.stringify(puzzle)));
  for (let isFound = false; !isFound;) {
    await button(page, "Hint").click();
    await reports(page, "A hint");
    while (!(isFound = /move 2/.test(await page.locator("#choice-title").textContent()))) {
      if (await button(page, "Next step").isDisabled()) break;
      await button(page, "Next step").click();
    }
    if (!isFound) await page.locator("#take").click();
  }
  assert.ok((await lit(page, "warn")).length > 0);
  assert.match(await page.locator("#grid [data-tone=warn]").first().textContent(), /would be \d/);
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

/** Where the visible ones are on the page. */
const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all
      .filter((it) => it.checkVisibility())
      .map((it) => it.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x, y + scrollY, width, height].map(Math.round)),
  );
const placesOfControls = (page) => boxes(page, "#board button:not(#close)");

function overlaps(all) {
  const cross = (a, b, axis) =>
    Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis]) > 1;
  return all.flatMap((a, at) => all.slice(at + 1).filter((b) => cross(a, b, 0) && cross(a, b, 1)))
    .length;
}

test("the second half of a double click presses nothing that has come under it", async (page, url) => {
  await open(page, url, UNSOLVABLE);
  await button(page, "Find a repair").dblclick({ delay: 80 });
  await reports(page, "2 repairs");
  await press(page, "Escape");
  assert.equal(await seen(page, ".clue"), UNSOLVABLE);

  await open(page, url, PUZZLE);
  await cell(page, 2).click();
  const [hint, key] = await Promise.all(
    ["Pencil", "6"].map((it) => button(page, it).boundingBox()),
  );
  const at = [hint.x + hint.width / 2, hint.y + hint.height / 2];
  await button(page, "Pencil").evaluate(
    (it, by) => (it.onclick = () => scrollBy(0, by)),
    key.y - hint.y,
  );
  await page.evaluate(() => scrollTo(0, 100));
  await page.mouse.dblclick(at[0], at[1] - 100);
  assert.deepEqual([await seen(page), (await marks(page)).join("")], [PUZZLE, ""]);
});

test(
  "marks on a 16×16 can be read, or else are on the keypad",
  async (page, url) => {
    const puzzle = encodeURIComponent(JSON.stringify({ size: 16, board: "1".padEnd(256, ".") }));
    await open(page, url, `${puzzle}&marks=-2AG-23456789`);
    await cell(page, 2).tap();
    const fonts = await page
      .locator("#grid [data-mark]:visible")
      .evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize)));
    assert.ok(fonts.length === 3 && fonts.every((size) => size >= 9), String(fonts));
    assert.equal((await page.locator("#pad .marked").allTextContents()).join(""), "23456789");
  },
  PHONE,
);

for (const [name, viewport] of [
  ["320 pixels wide", { width: 320, height: 568 }],
  ["360 pixels wide", { width: 360, height: 640 }],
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
      const controls = await placesOfControls(page);
      await button(page, "Hint").tap();
      for (const [index, step] of steps.entries()) {
        await reports(page, `${index + 1} of ${steps.length}`);
        await reports(page, step.explanation);
        assert.deepEqual(
          await page.locator("#grid s").allTextContents(),
          step.eliminations.map(({ digit }) => String(digit)),
        );
        assert.equal(overlaps(await boxes(page, "#grid .marks:has(s) > *")), 0);
        for (const id of ["#grid", "#pad", "#forward", "#take", "#report"])
          assert.ok(await page.locator(id).evaluate(isInView), id);
        assert.deepEqual(await placesOfControls(page), controls);
        if (index < steps.length - 1) await button(page, "Next step").tap();
      }
      assert.equal(overlaps(await boxes(page, "#board button")), 0);

      const { x, y, width } = await page.locator("#take").boundingBox();
      for (const tap of [1, 2]) await page.touchscreen.tap(x + width / 2, y + 10 + tap);
      const goal = indexOf(steps.at(-1).placements[0]);
      assert.equal(
        await seen(page, ".entry"),
        entries(String(steps.at(-1).placements[0].digit).padStart(goal + 1, ".")),
      );
    },
    { ...PHONE, viewport },
  );
}
