// Makes the README's picture of the page, at the path given.

import { CHAINED, button, open, reports, startBrowser, startServer } from "./helper.js";

/** The puzzle from which a player came to `CHAINED`. */
const CLUES = "..8.2.3.1....51.98..38..7......126..31.......276...1.9.8.2.69.4......216.62..3.87";

const server = await startServer();
const browser = await startBrowser();
try {
  const viewport = { width: 1056, height: 740 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2 });
  await open(page, server.url, `${CLUES}&entries=${CHAINED}`);
  await button(page, "Hint").click();
  await reports(page, "1 of 3");
  await page.getByRole("heading", { level: 1 }).click();
  await page.screenshot({ path: process.argv[2], animations: "disabled" });
} finally {
  server.stop();
  await browser.close();
}
