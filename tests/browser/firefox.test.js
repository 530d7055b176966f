// One walk through the page and the explorer in a second browser.

import assert from "node:assert/strict";

import {
  CHAINED,
  button,
  cell,
  marks,
  open,
  pageTests,
  press,
  reports,
  seen,
  shows,
  startFirefox,
} from "./helper.js";

/** Firefox cannot be told to emulate these. */
const UNEMULATED = { colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null };

const test = pageTests(startFirefox);

test(
  "Firefox plays, draws a hint, checks a file and opens the explorer",
  async (page, url) => {
    await open(page, url, CHAINED);
    await cell(page, 0).click();
    await press(page, "Space 4 9 Space");
    assert.equal((await marks(page))[0], "49");
    const [drawing, grid] = await Promise.all(
      ["#drawing .regions", "#grid"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(
      Math.abs(drawing.x + drawing.width / 2 - grid.x - grid.width / 2) < 1 && grid.width > 300,
    );

    await button(page, "Hint").click();
    await reports(page, "1 of 3");
    assert.equal(await page.locator("#chain g path").count(), 3);
    await button(page, "Place the digit").click();
    await page.reload();
    await reports(page, "No conflicts");
    assert.match(await seen(page, ".entry"), /^\.*\d\.*$/);

    await button(page, "Try a sample").click();
    await shows(page, "#chart tr", /Correct answer\s*500/);
    await page.getByRole("link", { name: "API explorer" }).click();
    await page.getByText("Solve a board").waitFor();
  },
  UNEMULATED,
);
