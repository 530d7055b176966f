import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { PUZZLE, pageTests } from "./helper.js";
import { startProxy } from "./proxy.js";

const test = pageTests();

/** A value's keys and types. An example may differ from today's answer in its figures and words. */
function shape(value) {
  if (Array.isArray(value)) return value.slice(0, 1).map(shape);
  if (typeof value !== "object") return typeof value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, shape(member)]));
}

/** Opens a route; its POST, if it has a GET too. */
async function unfold(page, path) {
  const route = page.locator(".opblock", { has: page.locator(`[data-path="${path}"]`) }).last();
  await route.locator(".opblock-summary-control").click();
  return route;
}

async function send(route, name, bytes) {
  await route
    .getByLabel("Choose a file")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(bytes) });
  await route.getByRole("button", { name: "Execute" }).click();
}

test("50,000 rows show their first lines and summary, and download whole", async (page, url) => {
  await page.goto(`${url}docs`);
  const route = await unfold(page, "/batch");
  await send(route, "many.txt", `${PUZZLE}\n`.repeat(50_000));
  const answer = route.locator(".answer");
  await answer.getByText("49,992 more lines").waitFor();
  assert.match(await answer.textContent(), /"index":1,.*"summary":\{"rows":50000/s);
  assert.ok((await answer.locator("*").count()) < 2000);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    answer.getByRole("button", { name: "Download the whole answer" }).click(),
  ]);
  assert.equal((await readFile(await saved.path(), "utf8")).trim().split("\n").length, 50_001);
});

test("a Parquet answer is offered as it was sent", async (page, url) => {
  await page.goto(`${url}docs`);
  const route = await unfold(page, "/batch");
  await route.locator('[data-param-name="format"] select').selectOption("parquet");
  const body = `${PUZZLE}\n`.repeat(50_000);
  await send(route, "many.txt", body);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    route.getByRole("button", { name: "Download the Parquet file" }).click(),
  ]);
  const again = { method: "POST", body: await readFile(await saved.path()) };
  const { summary } = await (await fetch(`${url}batch?format=summary`, again)).json();
  assert.deepEqual([saved.suggestedFilename(), summary.correct], ["answer.parquet", 50_000]);
});

test("a cut file gets its cause, and the body that is shown is the one sent", async (page, url) => {
  await page.goto(`${url}docs`);
  const route = await unfold(page, "/batch");
  await send(route, "cut.gz", gzipSync(`${PUZZLE}\n`.repeat(20_000)).subarray(0, -100));
  await route.locator(".answer", { hasText: "gzip data is cut off" }).waitFor();
  await route.getByText("cut.gz will be sent").waitFor();
  assert.equal(await route.locator("textarea").count(), 0);

  await route.getByRole("button", { name: "Type text instead" }).click();
  const [request] = await Promise.all([
    page.waitForRequest("**/batch*"),
    route.getByRole("button", { name: "Execute" }).click(),
  ]);
  assert.equal(request.postData(), await route.locator("textarea").inputValue());
});

test("each error has its own example, focus shows, and a link leads to the page", async (page, url) => {
  await page.goto(`${url}docs`);
  const route = await unfold(page, "/solve");
  for (const status of [400, 408, 413, 415, 422, 429, 500, 503]) {
    const example = await route.locator(`[data-code="${status}"] .example`).textContent();
    assert.equal(JSON.parse(example).status, status);
  }
  for (let stop = 0; stop < 8; stop++) {
    await page.keyboard.press("Tab");
    const outline = await page.evaluate(
      () => getComputedStyle(document.activeElement).outlineStyle,
    );
    assert.equal(outline, "solid");
  }
  await page.getByRole("link", { name: "The ninefold page" }).click();
  await page.getByRole("grid").waitFor();
});

test("every route's example can be sent from the explorer, under a path prefix", async (page, url, context) => {
  const root = await startProxy(context, url);
  const description = await (await fetch(`${url}openapi.yaml`)).text();
  const paths = description.match(/(?<=^ {2})\/\S+(?=:$)/gm);
  assert.ok(paths.includes("/batch"));
  await page.goto(`${root}docs/`);

  for (const path of paths) {
    const route = await unfold(page, path);
    const example = await route.locator('[data-code="200"] .example').textContent();
    const [reply] = await Promise.all([
      page.waitForResponse((reply) => reply.url().startsWith(root + path.slice(1))),
      route.getByRole("button", { name: "Execute" }).click(),
    ]);
    assert.equal(reply.status(), 200, path);
    assert.notEqual(example, "string", path);
    if (reply.headers()["content-type"] === "application/json") {
      assert.deepEqual(shape(JSON.parse(example)), shape(await reply.json()), path);
    }
    await route
      .locator(".live-responses-table .response .response-col_status", { hasText: "200" })
      .waitFor();
    assert.doesNotMatch(await route.textContent(), /can't parse|\\"index/, path);
    await route.locator(".opblock-summary-control").click();
  }
});
