// Drives the page of `contest show` in Chromium. CHROMIUM names the browser if it is not `chromium`.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = new URL("../..", import.meta.url);
const scratch = mkdtempSync(join(tmpdir(), "pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const sample = (name) => readFileSync(new URL(`samples/${name}.in`, root));

function show(problem, input, file) {
  const path = join(scratch, file);
  execFileSync("cargo", ["contest", "show", problem, "--out", path], { cwd: root, input });
  return path;
}

// The page must load nothing and throw nothing.
async function open(context, path) {
  const [page, url, faults] = [await browser.newPage(), pathToFileURL(path).href, []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(url);
  if (path.endsWith(".html")) await page.getByText(/^step \d+ of/).waitFor();
  return page;
}

async function hover(page, [row, column], [rows, columns]) {
  const box = await page.locator("#stage").boundingBox();
  await page.mouse.move(box.x + ((column + 0.5) * box.width) / columns, box.y + ((row + 0.5) * box.height) / rows);
  return page.textContent("#detail");
}

test("the fire is stepped through by keyboard, button and slider", async (context) => {
  const page = await open(context, show("boj-4179", sample("boj-4179/official"), "fire.html"));
  const runner = () => page.locator('text[data-layer="1"]:visible').allTextContents();
  const path = () => page.locator('[data-layer="path"]').evaluate((line) => getComputedStyle(line).visibility);
  assert.equal(await page.textContent("#answer"), "3");
  assert.deepEqual(await page.locator("#legend li").allTextContents(), ["fire", "runner", "path", "wall"]);
  assert.deepEqual(await runner(), ["0", "1", "2"]);
  assert.equal(await path(), "visible");

  await page.keyboard.press("Home");
  assert.deepEqual(await runner(), ["0"]);
  assert.equal(await path(), "hidden");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await runner(), ["0", "1"]);
  await page.getByLabel("Step back").click();
  assert.equal(await page.textContent("#now"), "step 0 of 2");
  await page.locator("#time").fill("2");
  await page.getByLabel("runner").uncheck();
  assert.deepEqual(await runner(), []);
});

test("it plays to the end, and pauses", async (context) => {
  const page = await open(context, join(scratch, "fire.html"));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.keyboard.press("Space");
  await page.clock.runFor(500);
  await page.getByText("Pause").click();
  await page.clock.runFor(5000);
  assert.equal(await page.textContent("#now"), "step 1 of 2");
  await page.keyboard.press("Enter");
  await page.clock.runFor(5000);
  assert.deepEqual(await page.locator("#play, #now").allTextContents(), ["Play", "step 2 of 2"]);
});

test("a cell tells its times to the pointer and to the keys", async (context) => {
  const page = await open(context, join(scratch, "fire.html"));
  assert.equal(await hover(page, [2, 2], [4, 4]), "row 2, column 2\nfire: 1\nrunner: never");
  await page.locator("#stage").focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent("#detail"), "row 2, column 3\nwall");
  assert.equal(await page.textContent("#now"), "step 2 of 2");
});

test("a small graph shows its queue", async (context) => {
  const page = await open(context, show("bfs-basic", sample("bfs-basic/official"), "graph.html"));
  await page.locator("#time").fill("2");
  assert.equal(await page.textContent("#detail"), "took vertex 1\ndistance 1");
  assert.deepEqual(await page.locator("#queue li").allTextContents(), ["2", "4", "5"]);
  assert.deepEqual(await page.locator('[data-state="unseen"] text').allTextContents(), ["3"]);
});

test("a large graph shows its layers filling", async (context) => {
  const tree = Array.from({ length: 1023 }, (_, at) => (at < 511 ? [2 * at + 1, 2 * at + 2] : []));
  const page = await open(context, show("bfs-basic", JSON.stringify(tree), "tree.html"));
  await page.locator("#time").fill("511");
  assert.equal(await page.textContent("#queue .remark"), "and 488 more");
  const widths = await page.locator('[data-bar="9"]').evaluateAll((bars) => bars.map((bar) => bar.getAttribute("width")));
  assert.deepEqual(widths, ["520", "0"]);
});

test("a million-cell snake is small, and scrubs to any minute", async (context) => {
  const wall = "#".repeat(1000);
  const gap = (at) => `${wall.slice(0, at)}.${wall.slice(at + 1)}`;
  const rows = Array.from({ length: 1000 }, (_, row) => (row % 2 ? `#${".".repeat(998)}#` : gap(row % 4 ? 998 : 1)));
  [rows[0], rows[1], rows[999]] = [wall, rows[1].replace(".", "J"), gap(998)];
  const path = show("boj-4179", `1000 1000\n${rows.join("\n")}\n`, "snake.html");
  assert.ok(statSync(path).size <= 5_000_000);

  const page = await open(context, path);
  assert.equal(await page.textContent("#answer"), "498502");
  const isReached = (row) =>
    page.locator("canvas").evaluate((canvas, y) => canvas.getContext("2d").getImageData(500, y, 1, 1).data[0] < 240, row);
  await page.locator("#time").fill("250000");
  assert.deepEqual([await isReached(499), await isReached(503)], [true, false]);
  await page.locator("#time").fill("260000");
  assert.ok(await isReached(503));

  // Reported and not asserted: no test depends on speed.
  const frame = await page.locator("#time").evaluate(async (slider) => {
    const began = performance.now();
    for (let part = 0; part < 120; part++) {
      slider.value = (slider.max * part) / 120;
      slider.dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
    }
    return (performance.now() - began) / 120;
  });
  context.diagnostic(`${statSync(path).size} bytes; ${frame.toFixed(1)} ms a frame while scrubbing`);
});

test("the picture is well-formed SVG", async (context) => {
  const page = await open(context, show("game-map", sample("game-map/official-1"), "map.svg"));
  assert.equal(await page.locator("parsererror").count(), 0);
  assert.ok(await page.getByText("answer: 11").isVisible());
});
