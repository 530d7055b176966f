// Printing.

import assert from "node:assert/strict";

import { MIXED_FILE, SOLUTION, button, choose, open, order, pageTests, reports } from "./helper.js";

const test = pageTests();

async function print(page, wishes) {
  await page.evaluate(() => (window.print = () => (window.printed = true)));
  await button(page, "Print…").click();
  await wishes(page.locator("#book-form"));
  await button(page, "Print").click();
  await reports(page, "A book of");
  assert.ok(await page.evaluate(() => window.printed));
}

const pageCount = async (page, format) =>
  (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;
const titles = (page) => page.locator("#sheet svg > title").allTextContents();

/** In points, at the width of A4 within its margins. */
async function leastType(page) {
  await page.setViewportSize({ width: 703, height: 800 });
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("#board").isVisible(), false);
  const points = (all) =>
    all.map((it) => 0.75 * it.getAttribute("font-size") * it.getScreenCTM().a);
  return Math.min(...(await page.locator("#sheet text").evaluateAll(points)));
}

test("a book has its rules, its levels in order and its solutions, and its seed makes it again", async (page, url) => {
  await open(page, url);
  await order(page, 9, "killer", "easy");
  const books = [];
  for (const per of ["4", "6"]) {
    await print(page, async (form) => {
      await form.getByLabel("How many").fill("7");
      await form.getByLabel("Medium").check();
      await form.getByLabel("Seed").fill("spring");
      await form.getByLabel("To a page").selectOption(per);
    });
    books.push(await page.locator("#sheet svg").allTextContents());
    for (const format of ["A4", "Letter"]) assert.equal(await pageCount(page, format), 1 + 2 + 2);
  }
  assert.deepEqual(books[0], books[1]);
  assert.equal(new Set(books[0].slice(7).map((it) => it.replace(/Solution \d/g, ""))).size, 7);
  assert.deepEqual((await titles(page)).slice(3, 8), [
    "4 · Easy",
    "5 · Medium",
    "6 · Medium",
    "7 · Medium",
    "Solution 1",
  ]);
  assert.match(await page.locator("#sheet .rules").textContent(), /Puzzles 1 to 7.*Killer/);
  assert.ok((await leastType(page)) >= 7);
});

test("a file's puzzles are printed, but for those with no single solution", async (page, url) => {
  await open(page, url);
  await choose(page, MIXED_FILE);
  await page.locator("#results").waitFor();
  await print(page, async (form) => {
    await form.locator("#book-source").selectOption("file");
    await form.getByLabel("To a page").selectOption("1");
  });
  await reports(page, "leaves out 4 rows");
  assert.deepEqual(await titles(page), ["1", "2", "Solution 1", "Solution 2"]);
  assert.equal(await pageCount(page, "A4"), 3);
  const digits = await page
    .locator("#sheet svg")
    .last()
    .locator(":is(.clues, .entries) text")
    .allTextContents();
  assert.deepEqual(digits.sort(), [...SOLUTION].sort());
});

test("large killers are printed large enough", async (page, url) => {
  await open(page, url);
  await order(page, 16, "killer", "easy");
  await print(page, (form) => form.getByLabel("How many").fill("1"));
  await reports(page, "two to a page");
  assert.ok((await leastType(page)) >= 7);
});
