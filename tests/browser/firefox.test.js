// One walk through the page and the explorer in Firefox. Playwright needs a Firefox of its own, so
// Puppeteer drives the ordinary one.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { CHAINED, startServer } from "./helper.js";

test("Firefox plays a game to its end, draws a hint, checks a file and opens the explorer", async (context) => {
  const server = await startServer();
  context.after(server.stop);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const hasText = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
  const shows = (selector, text) => page.waitForFunction(hasText, {}, selector, text);
  const count = (selector) => page.$$eval(selector, (all) => all.length);

  await page.goto(`${server.url}#board=${CHAINED}`);
  await shows("#report", "cells to go");
  await page.click("#grid [role=gridcell]");
  await page.keyboard.type(" 49 ");
  await shows("#grid .marks", "49");
  const [grid, drawing] = await page.$$eval("#drawing .regions, #grid", (all) =>
    all.map((part) => part.getBoundingClientRect()).map(({ left, right }) => (left + right) / 2),
  );
  assert.ok(Math.abs(drawing - grid) < 1);

  await page.click("#hint");
  await shows("#report", "1 of 3");
  assert.equal(await count("#chain g path"), 3);
  await page.click("#take");
  await page.reload();
  await shows("#report", "No conflicts");
  assert.equal(await count("#grid .entry"), 1);

  while (!(await page.$(".won"))) {
    await page.click("#hint");
    await shows("#take", "Place the");
    await page.click("#take");
    await page.waitForSelector("#report[aria-busy=false]");
  }
  await shows("#report", "Solved!");

  await page.click("#sample");
  await shows("#chart", "Correct answer500");
  await page.goto(`${server.url}docs`);
  await shows("#explorer", "Solve a board");
  assert.deepEqual(errors, []);
});
