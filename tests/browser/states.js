// Walks the page through each state that looks different.

import {
  CHAINED,
  LINK,
  MAKER_FILE,
  MIXED_FILE,
  PUZZLE,
  SOLUTION,
  TWO_SOLUTIONS,
  UNSOLVABLE,
  button,
  cell,
  choose,
  open,
  order,
  reports,
  shows,
} from "./helper.js";

/** Yields each state's name while the page is in it. */
export async function* states(page, url) {
  const press = async (board, name, answer) => {
    await page.goto("about:blank");
    await open(page, url, board);
    await button(page, name).click();
    await reports(page, answer);
  };
  await press(`${PUZZLE}&entries=004608`, "Fill marks", "48 cells");
  await cell(page, 10).locator(".marks").waitFor();
  await cell(page, 10).click();
  await button(page, "Pencil").click();
  yield "playing";
  await button(page, "Pencil").click();
  await cell(page, 11).press("8");
  await reports(page, "conflicts");
  yield "conflicts";
  await button(page, "Hint").click();
  await reports(page, "mistake");
  yield "mistake";
  await button(page, "Close the answer").click();
  await button(page, "Solve").click();
  await reports(page, "One solution");
  yield "solution";
  await button(page, "Edit clues").click();
  await reports(page, "30 clues");
  yield "editing";
  await press(`${PUZZLE}&entries=${SOLUTION}`, "Play", "Solved!");
  yield "won";
  await press(TWO_SOLUTIONS, "Solve", "2 solutions");
  yield "multiple";
  await press(CHAINED, "Hint", "1 of 3");
  yield "hint";
  await press(CHAINED, "Rate", "rated");
  yield "rating";
  await press(UNSOLVABLE, "Solve", "No solution");
  await button(page, "Find a repair").click();
  await reports(page, "2 repairs");
  yield "repair";
  await button(page, "Paste…").click();
  await button(page, "Read board").click();
  await shows(page, "#paste-error", /./);
  yield "paste";
  await page.locator("#paste-text").fill(LINK);
  await button(page, "Read board").click();
  await shows(page, "#legend", "Killer");
  yield "rules";
  await button(page, "Paste…").click();
  await page.locator("#paste-text").fill(JSON.stringify(MAKER_FILE));
  await button(page, "Read board").click();
  await button(page, "SudokuPad").click();
  await reports(page, "sudokupad.app");
  yield "shared";
  await button(page, "Print…").click();
  yield "book";
  await button(page, "Cancel").click();
  await order(page, 16, "", "easy");
  await button(page, "New puzzle").click();
  await reports(page, "A new easy");
  await button(page, "Fill marks").click();
  await page.locator("#grid .marks").first().waitFor();
  yield "large";
  await choose(
    page,
    `${MIXED_FILE.replace("\n", ",guess\n").replace(`${SOLUTION}\n`, `${SOLUTION},${SOLUTION}\n`)}`,
  );
  await page.locator("#results").waitFor();
  yield "results";
  await page.getByText("id: swapped").click();
  await reports(page, "Wrong answer");
  yield "row";
  await page.getByText("Columns, grading and duplicates").click();
  await choose(page, `left,right\n${PUZZLE},${TWO_SOLUTIONS}\n`);
  await shows(page, "#file-failure", "No results");
  yield "failure";
}
