// Starts the real server and a browser, and opens pages that may not misbehave.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PUZZLE =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLUTION =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
export const TWO_SOLUTIONS =
  "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
export const UNSOLVABLE =
  "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79";
/** Its next digit takes twelve steps. */
export const LONG_HINT =
  ".48..367.9372864156.14....81739458..4.97.8..1.8.3.1.4.89..3...43148.....7.2..4.83";
/** Its hint is two turbot fish and a placement. */
export const CHAINED =
  ".58.2.3616273514981.386.7258...126.331.6..8.2276.381.958127693473..8.216.621.3587";
export const EMPTY = ".".repeat(81);
export const INVALID = "11".padEnd(81, ".");

/** A 6×6 puzzle with a cage, a thermometer, a dot and a sandwich, as f-puzzles packs it. */
export const LINK =
  "https://f-puzzles.com/?load=N4IgzglgXgpiBcA2ANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3vyEBdZISGDJAvqPFT+IUpWoBWeoxbtOMCTLHTdh2Qfnzjh08XJUEAJnVNW8Dt2GiQnMjDAw2CEAASJEwABABmFMwAdCCoANYQZF4YAMYkaNSEICkwSWD4IABKNADCtrFFpQDMIO5KNvAgKiBc7mwAFjAYALYA9t2+XfigZBDM3vh4RQAsJTQVhbPlqIUqJTVurajYEGFhXSw5w9m5ZPnwU6slzStriLVb4CTM2ADuECntYBTdxzlJ/kKVRKAAYKvVqCAAJwtYRcIA==";

/** A 4×4 puzzle with both diagonals, as SudokuMaker saves it. */
export const MAKER_FILE = {
  formatVersion: "1.5.0",
  puzzle: {
    name: "Монday <b>",
    author: "a setter",
    comment: "Mind the X.",
    size: 4,
    cells: [..."...3.2.........1"].map((it) => (it === "." ? {} : { given: true, value: +it })),
    constraints: [
      { type: 0 },
      { type: 1, regions: [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] },
      { type: 10 },
      { type: 11 },
    ],
  },
};

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

/** Far longer than anything should take: it turns a hang into a failure. */
const PATIENCE_MS = 60_000;

export async function startServer() {
  const child = spawn(process.env.NINEFOLD_BINARY, ["serve", "--listen", "127.0.0.1:0"], {
    env: {},
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [line] = await once(createInterface(child.stderr), "line");
  return { url: `http://${JSON.parse(line).address}/`, stop: () => child.kill("SIGKILL") };
}

export function startBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    chromiumSandbox: process.getuid?.() !== 0,
  });
}

/**
 * Returns a `test` whose body gets a new page and the server's URL. It fails on an uncaught error,
 * a breach of the content security policy, or a request to another host.
 */
export function pageTests() {
  let server, browser;
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
  });
  after(async () => {
    server?.stop();
    await browser?.close();
  });
  return (name, body, options = {}) =>
    test(name, async (context) => {
      const page = await browser.newPage(options);
      context.after(() => page.close());
      page.setDefaultTimeout(PATIENCE_MS);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) =>
          /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
      );
      page.on(
        "request",
        (request) =>
          /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
      );
      await body(page, server.url, context);
      assert.deepEqual(faults, []);
    });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
const CELLS = "#grid [role=gridcell]";
export const cell = (page, index) => page.locator(CELLS).nth(index);

/** Waits until the element is shown and has that text. */
export const shows = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const reports = (page, text) => shows(page, "#report[aria-busy=false]", text);

export async function open(page, url, board = "") {
  await page.goto(board ? `${url}#board=${board}` : url);
  await reports(page, /./);
  await page.locator("#drawing svg").waitFor();
}

/** For each cell, the text of its part that fits `selector`. */
function parts(page, selector) {
  const texts = (all, selector) => all.map((box) => box.querySelector(selector)?.textContent ?? "");
  return page.locator(CELLS).evaluateAll(texts, selector);
}

/** What a reader sees in the cells, or only their digits of one kind: ".clue" or ".entry". */
export const seen = async (page, kind = "b") =>
  (await parts(page, kind)).map((text) => text || ".").join("");
export const marks = (page) => parts(page, ".marks");
export const corners = (page) => parts(page, "small");

/** The places of the cells that are lit in that tone. */
export function lit(page, tone) {
  const places = (all, tone) =>
    all.flatMap((box, index) => (box.dataset.tone === tone ? [index] : []));
  return page.locator(CELLS).evaluateAll(places, tone);
}

export const indexOf = ({ row, col }) => (row - 1) * 9 + col - 1;

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function order(page, size, variant, level) {
  await page.getByLabel("Size", { exact: true }).selectOption(String(size));
  await page.getByLabel("Variant", { exact: true }).selectOption(variant);
  await page.getByLabel("Level", { exact: true }).selectOption(level);
}

export async function ask(url, route, question) {
  return (await fetch(url + route, { method: "POST", body: JSON.stringify(question) })).json();
}

/** Gives the page a file: its text or bytes, or `{path}`. */
export async function choose(page, content, name = "puzzles.csv") {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a file").press("Enter"),
  ]);
  await chooser.setFiles(
    content.path ?? { name, mimeType: "text/csv", buffer: Buffer.from(content) },
  );
}

/** One row of each kind, on lines 2 to 7. */
export const MIXED_FILE = `id,puzzle,solution
right,${PUZZLE},${SOLUTION}
swapped,${PUZZLE},${SOLUTION.slice(0, 2)}64${SOLUTION.slice(4)}
two,${TWO_SOLUTIONS},
none,${UNSOLVABLE},
clash,${INVALID},
short,${PUZZLE.slice(1)},
`;

export async function assertAccessible(page, state) {
  await page.evaluate(axe.source);
  // The lower rows are like the upper, and their hundreds of marks take axe-core long.
  const scope = { exclude: ["#grid [role=row]:nth-child(n + 3)"] };
  const { violations, passes } = await page.evaluate((scope) => window.axe.run(scope), scope);
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
  assert.deepEqual(found, [], state);
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
}
