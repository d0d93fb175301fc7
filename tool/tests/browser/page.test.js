// Drives the page of `contest show`.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { hover, isFirefox, open, sample, show, showRecipe, texts } from "./pages.js";

const fire = show("boj-4179", sample("boj-4179/official"), "fire.html");
const detour = show("boj-4179", sample("boj-4179/detour"), "detour.html");
const detourSize = String(sample("boj-4179/detour")).split(/\s/, 2).map(Number);

test("the fire is stepped through by keyboard, button and slider", async (context) => {
  const page = await open(context, fire);
  const runner = () => page.locator('text[data-layer="1"]:visible').allTextContents();
  const path = () => page.locator('[data-layer="path"]').evaluate((line) => getComputedStyle(line).visibility);
  assert.equal(await page.textContent("#answer"), "3");
  assert.deepEqual((await texts(page, "#legend li")).slice(0, 3), ["fire", "runner", "path"]);
  // It also comes to the fire's start in minute 1, and to a burning cell in minute 2.
  assert.deepEqual(await runner(), ["0", "1", "1", "2", "2"]);
  assert.equal(await path(), "visible");

  await page.keyboard.press("Home");
  assert.deepEqual(await runner(), ["0"]);
  assert.equal(await path(), "hidden");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await runner(), ["0", "1", "1"]);
  await page.getByLabel("Step back").click();
  assert.equal(await page.textContent("#now"), "step 0 of 2");
  await page.locator("#time").fill("2");
  await page.getByLabel("runner").uncheck();
  assert.deepEqual([await runner(), await path()], [[], "hidden"]);
});

test("it plays to the end, and pauses", async (context) => {
  const page = await open(context, fire);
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
  const page = await open(context, fire);
  assert.equal(await hover(page, [2, 2], [4, 4]), "row 2, column 2\nfire: reached at step 1\nrunner: came at step 2, and was kept out by fire\nfire wins\ninput: .");
  await page.locator("#stage").focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent("#detail"), "row 2, column 3\nwall\ninput: #");
  assert.equal(await page.textContent("#now"), "step 2 of 2");
});

test("a small graph shows its queue", async (context) => {
  const page = await open(context, show("bfs-basic", sample("bfs-basic/official"), "graph.html"));
  await page.locator("#time").fill("2");
  assert.equal(await page.textContent("#detail"), "took vertex 1\nstep 1");
  assert.deepEqual(await page.locator("#queue li").allTextContents(), ["2", "4", "5"]);
  assert.deepEqual(await page.locator('[data-state="unseen"] text').allTextContents(), ["3"]);
  assert.deepEqual(await texts(page, "#order li"), ["0", "1"]);
  assert.ok((await page.locator(".arrowhead").count()) >= 5);
  assert.match((await texts(page, "#legend li")).join(), /already seen/);
  assert.equal((await page.textContent("#answer")).split("\n").length, 6);
});

test("a graph names the vertices that were not reached", async (context) => {
  const page = await open(context, show("bfs-basic", "[[1],[0],[0],[]]", "apart.html"));
  assert.match(await page.textContent("#story"), /never pushed: 2 3/);
});

test("a cell that the runner had is not said to be safe from the fire", async (context) => {
  const page = await open(context, detour);
  assert.match(await hover(page, [4, 7], detourSize), /fire: .*kept out.*\n.*runner: reached/);
  assert.match(await page.textContent("#detail"), /fire: .*step 9/);
});

test("a tie at the only exit is told", async (context) => {
  const page = await open(context, show("boj-4179", sample("boj-4179/enters-as-it-ignites"), "tie.html"));
  assert.match(await page.textContent("#story"), /a tie at the goal .*: fire and runner both come at step 1, and fire moves first/);
  assert.match(await page.textContent("#story"), /runner: .*the frontier was empty.*runner reached no goal/);
  assert.equal(await page.locator("#drawing .tie:visible").count(), 1);
  await page.getByLabel("fire").uncheck();
  assert.equal(await page.locator("#drawing .tie:visible").count(), 0);
});

test("test cases of one size are drawn apart", async (context) => {
  const page = await open(context, showRecipe("boj-5427", "2\n3 3\n#.#\n#@#\n###\n3 3\n###\n#@*\n###\n"));
  assert.match(await page.textContent("#story"), /reached its goal \(0, 1\)/);
  await page.getByLabel("Part").selectOption("2");
  await page.getByText("reached no goal").waitFor();
  assert.match(await hover(page, [0, 1], [3, 3]), /wall/);
  await page.reload();
  await page.getByText("reached no goal").waitFor();
  assert.deepEqual([await page.getByLabel("Part").inputValue(), await texts(page, "#answer .own")], ["2", ["IMPOSSIBLE"]]);
  await page.evaluate(() => (location.hash = "#part-1"));
  await page.getByText("reached its goal").waitFor();
  assert.equal(await page.getByLabel("Part").inputValue(), "1");
});

test("a small grid is stepped through one pop at a time, with its symbols and its queue", async (context) => {
  const page = await open(context, showRecipe("boj-1261", "4 3\n0111\n0101\n1100\n"));
  await page.keyboard.press("Home");
  assert.equal((await texts(page, "#drawing .symbol")).join(""), "011101011100");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, "#took, #queue li"), ["took (0, 0), cost 0", "(1, 0): 0", "(0, 1): 1"]);
  assert.deepEqual([await page.locator("#numbers .queued").count(), await page.locator("text[data-layer]:visible").count()], [2, 1]);
});

test("rooms are played one after another, however large the grid", async (context) => {
  const small = await open(context, showRecipe("cses-1192", "2 5\n..#..\n##.#.\n"));
  assert.match(await small.textContent("#story"), /3 searches ran one after another/);
  await small.locator("#time").fill("2");
  assert.deepEqual(await small.locator("text[data-layer]:visible").allTextContents(), ["0", "1"]);
  const large = await open(context, showRecipe("cses-1192", `1 61\n${".".repeat(30)}#${".".repeat(30)}\n`));
  assert.equal(await large.textContent("#now"), "frame 59 of 59");
  assert.match((await texts(large, "#legend li")).join(), /frontier/);
});

test("hashed states are told in full", async (context) => {
  const page = await open(context, showRecipe("boj-1525", "1 2 3 4 0 5 7 8 6"));
  const states = (await texts(page, "#path li")).map((line) => line.replaceAll(/\D/g, ""));
  assert.deepEqual(states, ["123405786", "123450786", "123456780"]);
  await page.locator('[data-vertex="0"]').click();
  assert.equal(await page.textContent("#detail"), "vertex [1, 2, 3, 4, 0, 5, 7, 8, 6]\nstep 0\nthe way: [1, 2, 3, 4, 0, 5, 7, 8, 6]");
  const labels = ['[data-vertex="0"] text', "#order li", "#path li"].map((selector) => page.locator(selector).first().textContent());
  assert.equal(new Set(await Promise.all(labels)).size, 1);
});

test("a knight's path covers only its own cells", async (context) => {
  const page = await open(context, showRecipe("boj-7562", "1\n8\n0 0\n7 0\n"));
  assert.match(await page.locator('[data-layer="path"] path').first().getAttribute("d"), /^(M([\d. ]+)L\2){6}$/);
});

// Each grid recipe: its symbols, the starts of each search, its wall, and the first line of its input.
const GRIDS = {
  "boj-7569": [["0", "0", "0", "1", "-1"], ["1"], "-1", "4 2 2"],
  "boj-5427": [[...".....#*"], ["*", "@"], "#", "1\n4 4"],
  "cses-1193": [[..."..#"], ["A"], "#", "4 4"],
  "boj-1261": [[..."011"], [], "", "4 4"],
  "cses-1192": [[...".#"], [], "#", "4 4"],
};

for (const [name, [symbols, starts, wall, head]] of Object.entries(GRIDS)) {
  test(`every readout of ${name} agrees with a plain simulation`, async (context) => {
    for (let seed = 1, state = 7; seed <= 4; seed++) {
      const below = (count) => (state = (state * 48271) % 2147483647) % count;
      const cells = Array.from({ length: 16 }, () => symbols[below(symbols.length)]);
      if (starts.length > 0) cells[1 + below(14)] = starts.at(-1);
      cells[15] = name === "cses-1193" ? "B" : cells[15];
      const isBox = name === "boj-7569";
      const place = (at) => (isBox ? [at >> 3, (at >> 2) & 1, at & 3] : [at >> 2, at & 3]);
      const isBeside = (a, b) => place(a).reduce((sum, own, axis) => sum + Math.abs(own - place(b)[axis]), 0) === 1;
      const cost = (to) => (cells[to] === wall ? Infinity : name === "boj-1261" ? Number(cells[to]) : 1);
      const relax = (far) => far.map((own, to) => Math.min(own, ...far.map((before, from) => (isBeside(from, to) ? before + cost(to) : Infinity))));
      const from = (isStart) => cells.reduce(relax, cells.map((_, at) => (isStart(at) ? 0 : Infinity)));
      const isFirstOfRoom = (at) => cells[at] === "." && from((start) => start === at).findIndex(Number.isFinite) === at;
      const truths = starts.length ? starts.map((symbol) => from((at) => cells[at] === symbol)) : [from(wall ? isFirstOfRoom : (at) => at === 0)];

      const rows = [0, 4, 8, 12].map((at) => cells.slice(at, at + 4).join(isBox ? " " : ""));
      const page = await open(context, showRecipe(name, `${head}\n${rows.join("\n")}\n`));
      for (const [at, symbol] of cells.entries()) {
        const told = await (isBox ? hover(page, [1 + ((at >> 2) & 1), (at >> 3) * 5 + (at & 3)], [3, 9]) : hover(page, place(at), [4, 4]));
        const [lines, why] = [told.split("\n").slice(1), `${rows.join("\n")}\n${told}`];
        assert.equal(lines.at(-1), `input: ${symbol}`, why);
        if (lines[0] === "wall") assert.equal(symbol, wall, why);
        else {
          truths.forEach((far, search) => {
            const step = lines[search].match(/at (?:step|cost) (\d+)/)?.[1];
            if (step) assert.equal(Number(step), far[at], why);
            else if (lines[search].includes("out of reach")) assert.ok(far[at] === Infinity && symbol !== wall, why);
            else assert.match(lines[search], /not reached|never pushed/, why);
          });
        }
      }
    }
  });
}

test("a phone needs no sideways scroll, and keeps the readout in view", async (context) => {
  for (const width of [320, 390]) {
    const page = await open(context, detour, { viewport: { width, height: 640 } });
    await page.locator("header").evaluate((header) => header.scrollIntoView());
    await hover(page, [4, 7], detourSize);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const selector of ["#now", "#detail", "#back", "#play", "#time", "#zoom select"]) {
      const box = await page.locator(selector).boundingBox();
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= 640, selector);
      assert.ok(["#now", "#detail"].includes(selector) || Math.min(box.width, box.height) >= 44, selector);
    }
  }
});

test("the theme follows the system", { skip: isFirefox && "its driver cannot set the theme" }, async (context) => {
  const page = await open(context, detour);
  const brightness = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  assert.ok((await brightness()) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await brightness()) < 50);
});

test("a pinned cell stays chosen, and in view at every zoom, where numbers appear", async (context) => {
  const field = Array.from({ length: 120 }, (_, row) => (row === 60 ? `F${".".repeat(79)}J${".".repeat(39)}` : ".".repeat(120)));
  const page = await open(context, show("boj-4179", `120 120\n${field.join("\n")}\n`, "field.html"));
  const told = await hover(page, [70, 90], [120, 120]);
  await page.mouse.down();
  await page.mouse.up();
  assert.equal(await hover(page, [3, 3], [120, 120]), `${told}\noutlined: the way that runner took, 21 cells`);
  assert.equal(await page.locator("#numbers span").count(), 0);
  for (const zoom of await texts(page, "#zoom option")) {
    await page.getByLabel("Zoom").selectOption(zoom);
    const [cell, view] = await Promise.all(["#cursor", "#view"].map((selector) => page.locator(selector).boundingBox()));
    assert.ok(cell.x >= view.x && cell.x < view.x + view.width && cell.y >= view.y && cell.y < view.y + view.height, zoom);
  }
  await page.locator("#numbers span", { hasText: /^20$/ }).first().waitFor();
});

test("the keys work after any control was used", async (context) => {
  const page = await open(context, fire);
  for (const selector of ["#back", "#time", "#zoom select", "#answer"]) {
    await page.locator(selector).first().focus();
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await page.textContent("#now"), "step 1 of 2", selector);
    await page.keyboard.press("Space");
    await page.getByText("step 2 of 2").waitFor();
  }
  assert.equal(await page.getByLabel("Zoom").inputValue(), "1");
});

test("Space ticks a box that has the focus, and does not play", async (context) => {
  const page = await open(context, fire);
  await page.getByLabel("fire").focus();
  for (const key of ["Home", "Space"]) await page.keyboard.press(key);
  assert.deepEqual([await page.getByLabel("fire").isChecked(), await texts(page, "#play, #now")], [false, ["Play", "step 0 of 2"]]);
});

test("any reached cell shows the way to it", async (context) => {
  const page = await open(context, show("game-map", "[[1,1,1],[1,0,0],[1,0,1]]", "ways.html"));
  const way = async () => [...((await page.getAttribute("#way path", "d")) ?? "").matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => `${y}${x}`).join(" ");
  for (const [cell, cells] of [[[0, 2], "00 01 02"], [[2, 2], ""], [[2, 0], "00 10 20"]]) {
    await hover(page, cell, [3, 3]);
    await page.mouse.down();
    await page.mouse.up();
    assert.equal(await way(), cells);
  }
  await page.keyboard.press("Escape");
  assert.equal(await way(), "");
  await page.locator("#stage").focus();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.equal(await way(), "00 10");
});

// Reads edges as `FROM TO COST`, and asks for the cheapest way from 1 to 4.
const ROADS = () => `
  fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let roads = grid_queue::Graph::directed(1..=30, words.chunks(3).map(|edge| (edge[0], edge[1], edge[2])));
    grid_queue::cheapest(roads.size(), [1], |town| roads.steps(town)).distance_to(4);
  }`;

// For each line, how many circles it touches, by the browser's own geometry.
const touches = (page) =>
  page.locator("#drawing .edge").evaluateAll((lines) => {
    const circles = [...document.querySelectorAll("[data-vertex] circle")].map(({ cx, cy, r }) => [cx, cy, r].map((size) => size.baseVal.value));
    return lines.map((line) => {
      const points = Array.from({ length: line.getTotalLength() / 4 }, (_, at) => line.getPointAtLength(4 * at));
      const half = parseFloat(getComputedStyle(line).strokeWidth) / 2;
      const isNear = ({ x, y }, [cx, cy, r], room) => Math.hypot(x - cx, y - cy) < r + room;
      const end = line.getPointAtLength(line.getTotalLength());
      return circles.filter((circle) => isNear(end, circle, 12) || points.some((point) => isNear(point, circle, half + 1))).length;
    });
  });

test("a path shows its costs, and a vertex that waits is drawn so", async (context) => {
  const page = await open(context, showRecipe("boj-1261", "1 2 100  1 3 1  1 4 2  3 5 1  3 6 0  5 2 50", ROADS));
  assert.deepEqual(new Set(await touches(page)), new Set([2]));
  assert.ok((await texts(page, "#drawing text:visible")).includes("+2"));
  assert.ok((await texts(page, '[data-state="queued"] text')).includes("2"));
  assert.match(await page.textContent("#story"), /still waited: .*2 at cost \d+.*never pushed: 7 8 /);
});

test("a line touches only its own two vertices", async (context) => {
  for (let round = 1, state = 11; round <= 4; round++) {
    const below = (count) => (state = (state * 48271) % 2147483647) % count;
    const edges = Array.from({ length: 70 }, (_, at) => `${at < 3 * round ? 1 : 5 + below(25)} ${5 + below(25)} ${below(round + 1)}`);
    const counts = await touches(await open(context, showRecipe("boj-1261", [...edges, "1 4 9"].join("\n"), ROADS)));
    assert.ok(counts.length > 20);
    assert.deepEqual(new Set(counts), new Set([2]));
  }
});

test("after Back, the controls agree with the drawing", async (context) => {
  const page = await open(context, fire);
  await page.locator("#time").fill("1");
  await page.getByLabel("fire").uncheck();
  await page.goto("about:blank");
  await page.evaluate(() => history.back());
  // Firefox's driver misses a page that comes back from the cache, and can then only evaluate.
  const read = () => {
    const shown = (layer) => document.querySelectorAll(`text[data-layer="${layer}"]:not(.later)`).length;
    const [now, step, hasFire] = [document.querySelector("#now").textContent, document.querySelector("#time").valueAsNumber, document.querySelector("#legend input").checked];
    return [[now, shown(1), shown(0) > 0], [`step ${step} of 2`, 2 * step + 1, hasFire]];
  };
  let state;
  for (let tries = 0; !state && tries < 6000; tries++) state = await page.evaluate(read).catch(() => setTimeout(100));
  assert.deepEqual(state[0], state[1]);
});

test("a large graph shows its layers filling", async (context) => {
  const tree = Array.from({ length: 1023 }, (_, at) => (at < 511 ? [2 * at + 1, 2 * at + 2] : []));
  const page = await open(context, show("bfs-basic", JSON.stringify(tree), "tree.html"));
  await page.locator("#time").fill("511");
  assert.equal(await page.textContent("#queue .remark"), "and 488 more");
  const widths = await page.locator('[data-bar="9"]').evaluateAll((bars) => bars.map((bar) => bar.getAttribute("width")));
  assert.deepEqual(widths, ["200", "0"]);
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
    page.locator("canvas").evaluate((canvas, y) => canvas.getContext("2d").getImageData(500, y, 1, 1).data[0] < 236, row);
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

test("on a phone, the picture comes before every list, and a puzzle's states can be read", async (context) => {
  const page = await open(context, showRecipe("boj-1525", "0 1 3 4 2 6 7 5 8"), { viewport: { width: 390, height: 640 } });
  const [answer, view, start, ...lists] = await Promise.all(["#answer", "#view", '[data-vertex="0"]', "#story", "#path", "#waiting", "#done"].map((selector) => page.locator(selector).boundingBox()));
  assert.ok(answer.y < view.y && lists.every((list) => list.y >= view.y + view.height));
  assert.ok(start.x >= 0 && start.x + start.width <= 390 && start.y + start.height < 640);
  const size = await page.locator('[data-vertex="0"] text').evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
  assert.ok(size >= 11, String(size));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a digit of the input is in its cell's corner, where no step is", async (context) => {
  const page = await open(context, show("game-map", "[[1,0],[0,1]]", "digits.html"));
  const [cell, symbol] = await Promise.all(["#drawing rect.open", "#drawing .on-open"].map((selector) => page.locator(selector).last().boundingBox()));
  assert.ok(symbol.x > cell.x + cell.width / 2 && symbol.y + symbol.height < cell.y + cell.height / 2);
});

test("a step and a pop each have one word, on a grid and on a graph", async (context) => {
  for (const [problem, name] of [["game-map", "official-1"], ["bfs-basic", "official"]]) {
    const page = await open(context, show(problem, sample(`${problem}/${name}`), "words.html"));
    assert.match(await page.textContent("#now"), /^pop /);
    assert.match(await page.innerText("body"), /took .*\sstep \d/);
    assert.doesNotMatch(await page.innerText("body"), /distance/);
  }
});

test("on a phone, the counter, the grid and the path's switch are on screen together", async (context) => {
  const page = await open(context, detour, { viewport: { width: 390, height: 640 } });
  await page.locator("header").evaluate((header) => header.scrollIntoView());
  const readout = await page.locator("#readout").boundingBox();
  for (const selector of ["#now", "#stage", '#legend [value="path"]']) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= readout.y, selector);
  }
});

test("with costs, the queue is listed as it would be popped", async (context) => {
  const input = "4 4\n0000\n0000\n0000\n0000\n";
  const queueAt = async (edit) => {
    const page = await open(context, showRecipe("boj-1261", input, edit));
    await page.locator("#time").fill("3");
    return texts(page, "#queue li");
  };
  const search = (pops) => () =>
    `\nfn main() { let mut queue = grid_queue::CostQueue::new((4, 4), [(1, 1)]);
      for _ in 0..${pops} { let Some((at, _)) = queue.pop() else { break };
        for to in grid_queue::moves((4, 4), at, &grid_queue::FOUR) { queue.push(to, 1); } } }`;
  const stopped = await queueAt(search(3));
  const whole = await open(context, showRecipe("boj-1261", input, search(16)));
  const taken = [];
  for (let pop = 4; pop <= 16; pop++) {
    await whole.locator("#time").fill(String(pop));
    taken.push((await whole.textContent("#took")).replace(/^took (.*), cost/, "$1:"));
  }
  assert.ok(stopped.length > 5);
  assert.deepEqual(stopped, taken.filter((cell) => stopped.includes(cell)));
});

test("the hint names the marks of its own drawing, and no colour of the theme", async (context) => {
  const graph = await open(context, show("bfs-basic", sample("bfs-basic/official"), "graph.html"));
  assert.match(await graph.textContent("#rings"), /solid ring: in the queue. In a dashed ring: not yet seen/);
  const grid = await open(context, show("game-map", sample("game-map/official-1"), "map.html"));
  assert.equal(await grid.textContent("#rings"), "Solid ring: just taken. Dashed ring: in the queue.");
});

test("zoomed in on a large grid, the path is narrower than a cell", async (context) => {
  const rows = Array.from({ length: 1000 }, (_, row) => (row === 500 ? `${".".repeat(30)}J${".".repeat(969)}` : ".".repeat(1000)));
  const page = await open(context, show("boj-4179", `1000 1000\n${rows.join("\n")}\n`, "wide.html"));
  await page.getByLabel("Zoom").selectOption("8");
  const width = await page.locator('[data-layer="path"] path').first().evaluate((line) => parseFloat(getComputedStyle(line).strokeWidth));
  assert.ok(width > 0 && width < 900 / 1000, String(width));
});

test("the picture is well-formed SVG", async (context) => {
  const page = await open(context, show("game-map", sample("game-map/official-1"), "map.svg"));
  assert.equal(await page.locator("parsererror").count(), 0);
  assert.ok(await page.getByText("answer: 11").isVisible());
});
