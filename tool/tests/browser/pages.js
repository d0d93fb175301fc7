// Making pages with `contest show`, and opening them. BROWSER is `chromium`, the default, or `firefox`.
// BROWSER_PATH names its program, and CONTEST a tool that is built already.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "pages-"));
if (!process.env.CONTEST) execFileSync("cargo", ["contest", "--version"], { cwd: root });
const tool = process.env.CONTEST ?? join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "tool/contest");

export const isFirefox = process.env.BROWSER === "firefox";
const named = process.env.BROWSER_PATH ?? process.env.CHROMIUM;
const executablePath = named ?? execSync(`command -v ${isFirefox ? "firefox-esr" : "chromium"}`).toString().trim();
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"] }));
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

export const sample = (name) => readFileSync(join(root, `samples/${name}.in`));

// Runs `contest show` with these further flags, and returns what it prints.
function run(problem, input, flags, cwd, expected) {
  const { status, stdout, stderr } = spawnSync(tool, ["show", problem, ...flags], { cwd, input, maxBuffer: Infinity });
  assert.equal(status, expected, String(stderr));
  return String(stdout);
}

export function show(problem, input, file, cwd = root, expected = 0) {
  const path = join(scratch, file);
  run(problem, input, ["--out", path], cwd, expected);
  return path;
}

// Saves a solution in a workspace of the tests' own, and returns its folder.
function save(name, source) {
  const folder = join(scratch, "recipes");
  const crates = ["grid-queue", "judge-input"].map((crate) => `${crate}.path = ${JSON.stringify(join(root, "crates", crate))}`);
  mkdirSync(join(folder, "src/bin"), { recursive: true });
  writeFileSync(join(folder, "Cargo.toml"), `[package]\nname = "recipes"\nedition = "2021"\n[dependencies]\nproconio = "0.5"\n${crates.join("\n")}`);
  writeFileSync(join(folder, `src/bin/${name}.rs`), source);
  return folder;
}

// Shows a solution of docs/recipes.md. `edit` changes its source, and `status` is the tool's then.
export function showRecipe(name, input, edit = (source) => source, status = 0) {
  const source = readFileSync(join(root, "docs/recipes.md"), "utf8").split(`// crates/${name}/src/main.rs`)[1].split("```")[0];
  return show(name, input, `${name}.html`, save(name, edit(source)), status);
}

// Shows a `main` that has this body and `grid`, the input's digits, line by line. Returns the page's
// path, and a function that gives the terminal's text.
export function showOwn(body, input, status = 0) {
  const source = `#![allow(unused)]
    use grid_queue::*;
    fn main() {
      let text = std::io::read_to_string(std::io::stdin()).unwrap();
      let digits = |line: &str| line.chars().filter_map(|symbol| symbol.to_digit(10)).collect();
      let grid = &Grid::from_rows(text.lines().map(digits).collect());
      let walk = |cell| grid.neighbours(cell).filter(|&next| grid[next] == 1);
      ${body}
    }`;
  const folder = save("own", source);
  return [show("own", input, "own.html", folder, status), () => run("own", input, [], folder, status)];
}

// The page must load nothing and throw nothing. SCREENSHOTS names a folder for how each test leaves it.
export async function open(context, path, options) {
  const [page, url, faults] = [await browser.newPage(options), pathToFileURL(path).href, []];
  page.setDefaultTimeout(600_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => [url, "about:blank"].includes(request.url().split("#")[0]) || faults.push(request.url()));
  context.after(async () => {
    const name = `${context.name}-${options?.viewport?.width ?? ""}-${path.split("/").pop()}`.replaceAll(/\W+/g, "-");
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  assert.deepEqual(faults, []);
  if (path.endsWith(".html")) await page.locator("#story li").first().waitFor();
  return page;
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

// Moves the pointer to a cell, and returns what the page tells of it.
export async function hover(page, [row, column], [rows, columns]) {
  const box = await page.locator("#stage").boundingBox();
  await page.mouse.move(box.x + ((column + 0.5) * box.width) / columns, box.y + ((row + 0.5) * box.height) / rows);
  return page.textContent("#detail");
}
