import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { zipSync } from "fflate";

import {
  INVALID,
  MIXED_FILE,
  PUZZLE,
  SOLUTION,
  TWO_SOLUTIONS,
  UNSOLVABLE,
  button,
  choose,
  corners,
  lit,
  open,
  pageTests,
  reports,
  shows,
  seen,
} from "./helper.js";
import { begin, startProxy } from "./proxy.js";

const test = pageTests();
const MILLION = 1_000_000;
const problemRows = (page) => page.locator("#problem-rows tr");
const line = (value) => `${JSON.stringify(value)}\n`;

async function chart(page) {
  await page.locator("#results").waitFor();
  const pairs = (all) => all.map((row) => [row.cells[0].textContent, row.cells[2].textContent]);
  return Object.fromEntries(await page.locator("#chart tr").evaluateAll(pairs));
}

async function download(page) {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download CSV").click(),
  ]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}

async function assertFailed(page, detail) {
  await shows(page, "#file-failure", detail);
  assert.equal(await page.locator("#results").isVisible(), false);
  assert.equal(await page.locator("#progress").isVisible(), false);
}

async function onDisk(context, text) {
  const folder = await mkdtemp(join(tmpdir(), "ninefold-"));
  context.after(() => rm(folder, { recursive: true }));
  const path = join(folder, "large.txt");
  await writeFile(path, text);
  return { path };
}

async function drop(page, ...texts) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const text of texts) transfer.items.add(new File([text], "dropped.csv"));
    return transfer;
  }, texts);
  await page.dispatchEvent(".drop", "dragover", { dataTransfer });
  await page.locator(".dragging").waitFor();
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
}

test("a dropped file gets its totals, its speed and its problem rows", async (page, url) => {
  await open(page, url);
  await drop(page, MIXED_FILE);
  assert.deepEqual(await chart(page), {
    "One solution": "2",
    "Several solutions": "1",
    "No solution": "1",
    "Breaks a rule": "1",
    Undecided: "0",
    Unreadable: "1",
    "Correct answer": "1",
    "Wrong answer": "1",
    "No answer given": "3",
  });
  const [two, one] = await page
    .locator("#chart .bar span")
    .evaluateAll((all) => all.map((bar) => bar.offsetWidth));
  assert.ok(Math.abs(two - 2 * one) <= 2 && one > 10);
  await shows(page, "#figures div", /Puzzles per second[1-9][\d,]*$/);
  const expected = [
    /^Line 3Wrong answer.+id: swapped$/,
    /^Line 4Several/,
    /^Line 5No solution/,
    /^Line 6.*Row 1 has more than one 1/,
    /^Line 7Unreadable.*80 cells/,
  ];
  const texts = await problemRows(page).allTextContents();
  assert.equal(texts.length, expected.length);
  texts.forEach((text, index) => assert.match(text, expected[index]));

  await drop(page, MIXED_FILE, MIXED_FILE);
  await assertFailed(page, "one file at a time");
});

test("a problem row opens on the board, by pointer or by key", async (page, url) => {
  await open(page, url);
  await choose(page, MIXED_FILE);
  await page.getByText("id: two").click();
  await reports(page, /Exactly 2 solutions.*line 4/s);
  assert.equal(await seen(page, ".clue"), TWO_SOLUTIONS);
  await button(page, "Line 6: open it").press("Enter");
  await reports(page, /Breaks a rule.*line 6/s);
  await page.locator("#grid [aria-invalid=true]").first().waitFor();
  assert.deepEqual(await lit(page, "bad"), [0, 1]);
  assert.ok((await page.locator("#grid").boundingBox()).y >= 0);
});

test("a wrong answer opens with its wrong cells marked, and an unreadable row as text", async (page, url) => {
  await open(page, url);
  await choose(page, MIXED_FILE);
  await page.getByText("id: swapped").click();
  await reports(page, "Wrong answer");
  assert.equal(await page.locator("#report").getAttribute("data-tone"), "bad");
  assert.deepEqual(await lit(page, "bad"), [2, 3]);
  assert.equal((await seen(page)).slice(0, 5), "53647");
  assert.deepEqual((await corners(page)).slice(2, 4), ["4", "6"]);

  await shows(page, "#problem-rows code", PUZZLE.slice(1));
  await page.getByText("id: short").click();
  assert.equal(await page.locator("#paste-text").inputValue(), PUZZLE.slice(1));
  await shows(page, "#paste-error", "80 cells");
});

test("a row opens with its own rules", async (page, url) => {
  await open(page, url);
  await choose(page, line({ size: 4, board: "1..............1", rules: [{ type: "diagonal" }] }));
  await button(page, "Line 1: open it").click();
  await reports(page, "Breaks a rule");
  await shows(page, "#legend", "Diagonal");
});

test("a row opens with the problem that the list named, whatever its other columns", async (page, url) => {
  await open(page, url);
  const rows = [PUZZLE, INVALID, UNSOLVABLE].map((it) => `${it},${SOLUTION},large,north\n`);
  await choose(page, `puzzle,solution,size,regions\n${rows.join("")}`);
  for (const [line, title] of [
    [3, "Breaks a rule"],
    [4, "No solution"],
  ]) {
    await button(page, `Line ${line}: open it`).click();
    await reports(page, new RegExp(`${title}.*line ${line}`, "s"));
    assert.equal((await corners(page)).join(""), "");
  }
});

test("each sheet of a workbook stays on offer, and so do all together", async (page, url) => {
  const sheet = (name, board) =>
    `<table:table table:name="${name}"><table:table-row><table:table-cell office:value-type="string"><text:p>${board}</text:p></table:table-cell></table:table-row></table:table>`;
  const parts = {
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": `<office:document-content><office:body><office:spreadsheet>${sheet("one ", PUZZLE)}${sheet("two", INVALID)}</office:spreadsheet></office:body></office:document-content>`,
  };
  const bytes = Object.entries(parts).map(([name, text]) => [name, Buffer.from(text)]);
  await open(page, url);
  await choose(page, zipSync(Object.fromEntries(bytes), { level: 0 }), "week.ods");
  for (const [name, totals] of [
    ["one", "1 0"],
    ["two", "0 1"],
    ["All of them", "1 1"],
  ]) {
    await button(page, name).click();
    const found = await chart(page);
    assert.equal(`${found["One solution"]} ${found["Breaks a rule"]}`, totals, name);
  }
});

test("rows that share a line are numbered, and the place in the list is kept", async (page, url) => {
  await open(page, url);
  await choose(page, JSON.stringify(Array(40).fill(TWO_SOLUTIONS)));
  await button(page, "Next").click();
  const row = button(page, "Puzzle 38: open it");
  const isInView = (row) =>
    row.getBoundingClientRect().top > 0 && row.getBoundingClientRect().bottom < innerHeight;
  for (const goBack of [() => page.goBack(), () => button(page, "Back to the list").click()]) {
    await row.click();
    await reports(page, "puzzle 38");
    assert.equal(await row.evaluate(isInView), false);
    await goBack();
    await page.waitForFunction(isInView, await row.elementHandle());
  }
});

test("warnings are shown, and predictions and duplicates can be asked for", async (page, url) => {
  await open(page, url);
  const rows = [SOLUTION, SOLUTION, "no idea"].map((guess) => `${PUZZLE},${SOLUTION},${guess}\n`);
  await choose(page, `question,answer,prediction\n${rows.join("")}`);
  await shows(page, "#warnings", "prediction");
  await page.getByText("Columns, grading and duplicates").click();
  await page.getByLabel("Predictions to grade").fill("guess");
  await button(page, "Solve the file again").click();
  await shows(page, "#file-failure", "“Predictions to grade” guess matches no column");
  await page.getByLabel("Predictions to grade").fill("prediction");
  await page.getByLabel("Duplicates").selectOption("exact");
  await button(page, "Solve the file again").click();
  await shows(page, "#figures div", /Predictions correct66.6%/);
  const totals = await chart(page);
  assert.deepEqual([totals.Duplicate, totals["Wrong prediction"]], ["2", "1"]);
  assert.equal(await page.locator("#warnings").isVisible(), false);
  await shows(page, "#problem-rows tr", /Line 3puzzle 2DuplicateIt repeats puzzle 1/);
  await shows(page, "#problem-rows tr", /Line 4.*Wrong prediction/);
  await button(page, "Line 4: open it").click();
  await reports(page, /Wrong prediction.*gives no answer/s);
  await button(page, "Line 3: open it").click();
  await reports(page, /Duplicate.*repeats puzzle 1/s);
});

test("markup in a file stays text", async (page, url) => {
  const [script, image] = ["<script>window.ran=1</script>", "<img src=x onerror=window.ran=1>"];
  await open(page, url);
  await choose(
    page,
    `puzzle,${image}\n${INVALID},${script}\n${script},b\n${PUZZLE},c\n`,
    `${image}.csv`,
  );
  await shows(page, "#problem-rows td", `${image}: ${script}`);
  await shows(page, "#results-title", image);
  assert.equal(await page.locator("main script, main img").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("the download is the API's CSV", async (page, url) => {
  const csv = async (query) =>
    Buffer.from(
      await (
        await fetch(`${url}batch?${query}`, { method: "POST", body: MIXED_FILE })
      ).arrayBuffer(),
    );
  await open(page, url);
  await choose(page, gzipSync(MIXED_FILE), "week.csv.gz");
  assert.deepEqual(await download(page), {
    name: "week-results.csv",
    bytes: await csv("format=csv&keep_input=true"),
  });
  await page.getByLabel("safe in Excel").check();
  assert.deepEqual(
    (await download(page)).bytes,
    await csv("format=csv&keep_input=true&spreadsheet=true"),
  );
});

test("a double click downloads one file, which keeps what was wrong", async (page, url) => {
  await open(page, url);
  await choose(page, MIXED_FILE);
  let requests = 0;
  await chart(page);
  page.on("request", () => requests++);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download CSV").dblclick({ delay: 20 }),
  ]);
  const csv = await readFile(await saved.path(), "utf8");
  assert.ok(csv.includes(`,5364${SOLUTION.slice(4)}`) && csv.includes(`,${PUZZLE.slice(1)}`));
  assert.equal(requests, 1);
});

test("a file that was edited after it was chosen is not downloaded", async (page, url, context) => {
  const file = await onDisk(context, MIXED_FILE);
  await open(page, url);
  await choose(page, file);
  await chart(page);
  await writeFile(file.path, PUZZLE);
  await utimes(file.path, 0, 1);
  await button(page, "Download CSV").click();
  await shows(page, "#file-failure", /has changed.*choose it again/);
});

test("two puzzle columns are offered as buttons", async (page, url) => {
  await open(page, url);
  await choose(page, `left,right\n${PUZZLE},${TWO_SOLUTIONS}\n`);
  await button(page, "right").click();
  assert.equal((await chart(page))["Several solutions"], "1");
});

test("the columns can be chosen, for one file", async (page, url) => {
  await open(page, url);
  await choose(page, `puzzle,other\n${PUZZLE},${INVALID}\n`);
  assert.equal((await chart(page))["One solution"], "1");
  await page.getByText("Columns, grading and duplicates").click();
  await page.getByLabel("Puzzle column").fill("other");
  await page.getByLabel("Solution column").fill("none");
  await button(page, "Solve the file again").click();
  await shows(page, "#chart tr", /Breaks a rule\s*1/);
  await choose(page, `puzzle,other\n${TWO_SOLUTIONS},${PUZZLE}\n`, "next.csv");
  await shows(page, "#results-title", "next.csv");
  assert.equal((await chart(page))["Several solutions"], "1");
  for (const name of ["third.csv", "fourth.csv"]) {
    await page.getByLabel("Puzzle column").fill("other");
    await choose(page, `puzzle,other\n${PUZZLE},${INVALID}\n`, name);
    await shows(page, "#results-title", name);
    assert.equal((await chart(page))["Breaks a rule"], "1");
  }
});

test("the upload and the solving show their progress, and can be stopped", async (page, url, context) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const slow = (incoming, reply) =>
    held.then(() => begin(incoming, reply, line({ progress: { rows: 1234 } })));
  await open(page, await startProxy(context, url, slow));
  await choose(page, await onDisk(context, `${PUZZLE}\n`.repeat(MILLION / 2)));
  await shows(page, "#progress", /Uploading large.txt [1-9].* of 41.0 MB/);
  const fraction = await page.getByRole("progressbar").evaluate((bar) => bar.position);
  assert.ok(fraction > 0 && fraction < 1);
  release();
  await shows(page, "#progress", "Solving large.txt 1,234 puzzles so far");
  await Promise.all([page.waitForEvent("requestfailed"), button(page, "Stop").click()]);
  await assertFailed(page, "Stopped");
});

test("a refused or aborted file is a failure, and hides the results before it", async (page, url) => {
  await open(page, url);
  await choose(page, MIXED_FILE);
  await chart(page);
  await choose(page, "name,age\nowl,3\n");
  await assertFailed(page, /No results for puzzles.csv.*puzzle/);
  await choose(page, gzipSync(`${INVALID}\n`.repeat(20_000)).subarray(0, -100), "cut.gz");
  await assertFailed(page, /No results for cut.gz.*gzip/);
});

const row = line({ index: 1, line: 1, puzzle: INVALID, status: "invalid" });
for (const [name, text, end, detail] of [
  [
    "an aborted line",
    row + line({ aborted: { detail: "it is shutting down" } }),
    "end",
    "It is shutting down.",
  ],
  ["a broken connection", row, "destroy", "The connection broke"],
  ["a clean end with no summary", row, "end", "ended before its last line"],
]) {
  test(`${name} is a failure`, async (page, url, context) => {
    const spoil = (incoming, reply) => begin(incoming, reply, text).then(() => reply[end]());
    await open(page, await startProxy(context, url, spoil));
    await choose(page, INVALID);
    await assertFailed(page, detail);
  });
}

test("a break stays a failure, and gets its cause if that is in the file", async (page, url, context) => {
  const spoil = (incoming, reply, pass) =>
    incoming.url.includes("summary")
      ? pass()
      : begin(incoming, reply, row).then(() => reply.destroy());
  await open(page, await startProxy(context, url, spoil));
  await choose(page, INVALID);
  await assertFailed(page, "The connection broke before the answer was whole.");
  await choose(page, gzipSync(MIXED_FILE).subarray(0, -10));
  await assertFailed(page, "gzip");
});

const firstRow = `index,line,puzzle,status\n1,2,${PUZZLE},unique\n`;
for (const [name, text, end] of [
  ["is aborted", `${firstRow},,,aborted\n`, "end"],
  ["breaks", firstRow, "destroy"],
  ["ends inside its last row", `${firstRow}6,7,53`, "end"],
]) {
  test(`a CSV that ${name} is not saved`, async (page, url, context) => {
    const spoil = (incoming, reply, pass) =>
      incoming.url.includes("csv") ? begin(incoming, reply, text).then(() => reply[end]()) : pass();
    page.on("download", () => assert.fail("it was saved"));
    await open(page, await startProxy(context, url, spoil));
    await choose(page, MIXED_FILE);
    await button(page, "Download CSV").click();
    await shows(page, "#file-failure", "The CSV was not saved");
  });
}

test("a million rows are solved and downloaded whole", async (page, url, context) => {
  await open(page, url);
  await choose(page, await onDisk(context, `${`${PUZZLE}\n`.repeat(MILLION - 1)}${INVALID}\n`));
  assert.equal((await chart(page))["One solution"], "999,999");
  assert.match(await problemRows(page).textContent(), /^Line 1,000,000/);
  const lines = (await download(page)).bytes.toString().split("\n").filter(Boolean);
  assert.equal(lines.length, MILLION + 1);
  assert.equal(lines.filter((text) => text.includes(SOLUTION)).length, MILLION - 1);
});

test("a million problem rows are counted, and the first are listed in pages", async (page, url, context) => {
  await open(page, url);
  await page.evaluate(() => {
    const { send } = XMLHttpRequest.prototype;
    window.mostHeld = 0;
    XMLHttpRequest.prototype.send = function (body) {
      this.addEventListener(
        "progress",
        ({ loaded }) => (window.mostHeld = Math.max(window.mostHeld, loaded)),
      );
      send.call(this, body);
    };
  });
  await choose(page, await onDisk(context, `${INVALID}\n`.repeat(MILLION)));
  assert.equal((await chart(page))["Breaks a rule"], "1,000,000");
  const mostHeld = await page.evaluate(() => window.mostHeld);
  assert.ok(mostHeld > 0 && mostHeld < 150e6, `the tab held ${mostHeld} bytes of a 330 MB answer`);
  await shows(page, "#problems", "Only the first 1,000 are listed");
  assert.equal(await problemRows(page).count(), 20);
  await button(page, "Next").click();
  await shows(page, "#pager", "21–40 of 1,000");
  assert.match(await problemRows(page).first().textContent(), /^Line 21/);
  await button(page, "Previous").click();
  await shows(page, "#pager", "1–20 of 1,000");
});
