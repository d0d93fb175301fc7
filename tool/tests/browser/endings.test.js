// Holds what the page and the terminal say of a run's end to what the solution did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hover, open, show, showOwn, showRecipe, texts } from "./pages.js";

const field = (side) => `${"1".repeat(side)}\n`.repeat(side);
const DRAIN = `let mut queue = BfsQueue::new(grid.size(), [(0, 0)]);
  while let Some((at, far)) = queue.pop() { walk(at).for_each(|to| { queue.push(to); }); }`;
const HUNG = "the solution ran out of time and did not end";
const drained = (side) => `search: the farthest step was ${2 * side - 2}; the last node taken was (${side - 1}, ${side - 1}) at step ${2 * side - 2}; the queue was empty`;
const BEGINNING = "only the beginning is drawn: the recording ends before the run does";

// Opens the page of a solution, whose sentences the terminal must print too.
async function tell(context, body, input, status) {
  const [path, print] = showOwn(body, input, status);
  const [page, text] = [await open(context, path), print()];
  const story = await texts(page, "#story li");
  assert.ok(text.includes(story.filter((line) => !line.includes("this page")).join("\n")), `${story}\n${text.slice(-1000)}`);
  return { page, text, story };
}

test("a search that ended before a hang is whole", async (context) => {
  const { page, text, story } = await tell(context, `${DRAIN} loop {}`, field(100), 1);
  assert.deepEqual(story, [HUNG, drained(100)]);
  assert.deepEqual(await texts(page, "#answer, #now"), ["none", "step 198 of 198"]);
  assert.match(await hover(page, [99, 99], [100, 100]), /reached at step 198/);
  assert.equal(text.split("\n\n")[0].match(/\d+/g).length, 100 * 100);
});

test("where lines were lost, nothing is said of the cells beyond", async (context) => {
  const killed = DRAIN.replace("walk(at)", "if far == 190 { std::process::abort() } walk(at)");
  const { page, text, story } = await tell(context, killed, field(100), 1);
  assert.equal(story[1], BEGINNING);
  assert.match(story[2], /^search: the recording ends at step 1\d\d$/);
  assert.match(await hover(page, [99, 99], [100, 100]), /search: not recorded$/);
  assert.doesNotMatch(`${text} ${await texts(page, "#story, #legend")}`, /not reached|never pushed/);
});

test("of endless searches, only the beginning is drawn, and none is blamed", async (context) => {
  const { page, story } = await tell(context, `loop { ${DRAIN} }`, field(30), 1);
  assert.deepEqual(story.slice(0, 3), [HUNG, BEGINNING, drained(30)]);
  assert.match(await page.textContent("#part option:checked"), /^1 of \d+ or more$/);
});

test("of one endless search, only the beginning is drawn", async (context) => {
  const { page, story } = await tell(context, "bfs(hashed(), [0u64], |at| [at + 1]).count();", "1", 1);
  assert.equal(story[1], BEGINNING);
  assert.match(await page.textContent("#now"), /^pop (\d+) of the first \1$/);
});

test("a page that holds only some of the cases says which", async (context) => {
  const page = await open(context, showRecipe("boj-7562", `150\n${"4\n0 0\n1 2\n".repeat(150)}`));
  assert.equal((await texts(page, "#story li")).at(-1), "only the beginning is drawn: this page holds parts 1 to 100 of 150");
});

const ROT = `let mut queue = BfsQueue::new(grid.size(), grid.positions(2));
  let (mut fresh, mut minutes) = (grid.positions(1).count(), 0);
  while fresh > 0 {
    let Some((at, minute)) = queue.pop() else { return println!("-1") };
    for to in walk(at) { if queue.push(to) { (fresh, minutes) = (fresh - 1, minute + 1); } }
  }
  println!("{minutes}");`;

test("a search that stops on a push gets no path, and its farthest step", async (context) => {
  const returns = DRAIN.replace("walk(at).for_each(|to| { queue.push(to); });", 'for to in walk(at) { if queue.push(to) && to == (2, 2) { return println!("{}", far + 1) } }');
  for (const body of [ROT, returns]) {
    const { page, text, story } = await tell(context, body, "2 1 1\n1 1 0\n0 1 1\n");
    assert.match(story[0], /^search: the farthest step was 4; .* at step 3; 1 node still waited: \(2, 2\)$/);
    assert.equal(await page.textContent("#answer"), "4");
    assert.doesNotMatch(`${text} ${await page.innerHTML("#drawing")}`, /path.*: \(|data-layer="path"/);
  }
});

test("a start that is taken last does not hide the farthest step", async (context) => {
  const { page, story } = await tell(context, ROT.replace("fresh > 0", "fresh > 0 || pops < 3").replace("let Some", "pops += 1; let Some").replace("while", "let mut pops = 0; while"), "22\n11\n00\n20\n");
  assert.equal(story[0], "search: 3 starts; the farthest step was 1; the last node taken was (3, 0) at step 0; 2 nodes still waited: (1, 0), (1, 1)");
  assert.deepEqual([await page.textContent("#answer"), await page.locator('[data-layer="path"]').count()], ["1", 0]);
});

test("a hang after a break has one sentence for the program, and others for the search", async (context) => {
  const body = `${DRAIN.replace("walk(at)", "if at == (0, 2) { break } walk(at)")} queue.path((0, 2)); loop {}`;
  const page = await open(context, showOwn(body, "111\n", 1)[0]);
  assert.deepEqual(await texts(page, "#story li"), [
    HUNG,
    "search: the farthest step was 2; the last node taken was (0, 2) at step 2; the queue was empty",
    "search reached its goal (0, 2) at step 2",
  ]);
});

test("open cells that were never pushed are counted", async (context) => {
  const { story } = await tell(context, ROT, "2 1 0 1\n0 0 1 1\n");
  assert.equal(story.at(-1), "3 open cells never pushed: (0, 3) (1, 2) (1, 3)");
});

test("one row is a grid, with its argument's name or without", async (context) => {
  for (const input of ["[[0,2]]", "grid = [[0,2]]"]) {
    const { page, text } = await tell(context, ROT, input);
    assert.match(await hover(page, [0, 1], [1, 2]), /^row 0, column 1\n.*step 0.*\ninput: 2$/);
    assert.match(text, /^input\n 0 2\n/);
  }
});

test("a start that is a wall still shows the map", async (context) => {
  const unsearched = await open(context, show("game-map", "[[0,1],[1,1]]", "none.html"));
  assert.deepEqual(await texts(unsearched, "#answer, #story li"), ["-1", "the solution made no search with grid-queue here"]);
  assert.equal(await unsearched.locator("button:visible, input:visible, kbd:visible").count(), 0);
  assert.deepEqual(await texts(unsearched, "#drawing text:visible"), ["input", " 0 1", " 1 1"]);
  const { page, text, story } = await tell(context, DRAIN, "0 0\n0 1\n");
  assert.deepEqual(await texts(page, "#drawing .symbol"), [..."0001"]);
  assert.match(text, /^input\n 0 0\n 0 1\n/);
  assert.doesNotMatch(story.join(), /open/);
});

test("a loop that never ends is drawn as far as it got", async (context) => {
  const endless = (source) => source.replace("!runner.is_empty() && ", "");
  const page = await open(context, showRecipe("boj-5427", "1\n3 3\n###\n#@*\n###\n", endless, 1));
  assert.match(await page.textContent("#story li"), /^the solution ran out of time and did not end$/);
  assert.match(await hover(page, [1, 1], [3, 3]), /runner: reached at step 0/);
});

test("a panic opens its own part, and has no path", async (context) => {
  const broken = (source) => source.replace("seconds += 1;", "seconds += 1; assert!(seconds < 3);");
  const page = await open(context, showRecipe("boj-5427", "2\n3 3\n#.#\n#@#\n###\n5 3\n#####\n#@...\n#####\n", broken, 1));
  assert.equal(await page.getByLabel("Part").inputValue(), "2");
  assert.match(await page.textContent("#story"), /^the solution panicked after part 2 began.*runner: the farthest step was 2; the frontier still had 1 cell/s);
  assert.equal(await page.locator('[data-layer="path"]').count(), 0);
});
