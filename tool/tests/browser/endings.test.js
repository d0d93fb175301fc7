// Holds what the page and the terminal say of a run's end to what the solution did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hover, open, show, showOwn, showRecipe, texts } from "./pages.js";

const field = (side) => `${"1".repeat(side)}\n`.repeat(side);
const DRAIN = `let mut queue = BfsQueue::new(grid.size(), [(0, 0)]);
  while let Some((at, far)) = queue.pop() { walk(at).for_each(|to| { queue.push(to); }); }`;
const HUNG = "the solution ran out of time and did not end";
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
  assert.deepEqual(story, [HUNG, "search had nowhere to go after step 198"]);
  assert.deepEqual(await texts(page, "#answer, #now"), ["none", "step 198 of 198"]);
  assert.match(await hover(page, [99, 99], [100, 100]), /reached at step 198/);
  assert.equal(text.split("\n\n")[0].match(/\d+/g).length, 100 * 100);
});

test("where lines were lost, nothing is said of the cells beyond", async (context) => {
  const killed = DRAIN.replace("walk(at)", "if far == 190 { std::process::abort() } walk(at)");
  const { page, text, story } = await tell(context, killed, field(100), 1);
  assert.equal(story[1], BEGINNING);
  assert.match(story[2], /^search had got to step 1\d\d where the recording ends$/);
  assert.match(await hover(page, [99, 99], [100, 100]), /search: not recorded$/);
  assert.doesNotMatch(`${text} ${await texts(page, "#story, #legend")}`, /not reached|out of reach/);
});

test("of endless searches, only the beginning is drawn, and none is blamed", async (context) => {
  const { page, story } = await tell(context, `loop { ${DRAIN} }`, field(30), 1);
  assert.deepEqual(story.slice(0, 3), [HUNG, BEGINNING, "search had nowhere to go after step 58"]);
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
    assert.deepEqual([story, await page.textContent("#answer")], [["search was stopped by the solution at step 4"], "4"]);
    assert.doesNotMatch(`${text} ${await page.innerHTML("#drawing")}`, /path of|data-layer="path"/);
  }
});

test("open cells that are out of reach are counted", async (context) => {
  const { story } = await tell(context, ROT, "2 1 0 1\n0 0 1 1\n");
  assert.equal(story.at(-1), "3 open cells are out of reach: (0, 3) (1, 2) (1, 3)");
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
  assert.deepEqual(await texts(unsearched, "#story li, #answer"), ["it made no search with grid-queue here", "-1"]);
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
  assert.match(await page.textContent("#story"), /in part 2, the solution panicked.*runner had got to step 2 when the solution panicked/s);
  assert.equal(await page.locator('[data-layer="path"]').count(), 0);
});
