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

const root = fileURLToPath(new URL("../..", import.meta.url));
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

export function show(problem, input, file, cwd = root, expected = 0) {
  const path = join(scratch, file);
  const { status, stderr } = spawnSync(tool, ["show", problem, "--out", path], { cwd, input });
  assert.equal(status, expected, String(stderr));
  return path;
}

// Shows a solution of docs/recipes.md. `edit` changes its source, and `status` is the tool's then.
export function showRecipe(name, input, edit = (source) => source, status = 0) {
  const folder = join(scratch, "recipes");
  const crates = ["grid-queue", "judge-input"].map((crate) => `${crate}.path = ${JSON.stringify(join(root, "crates", crate))}`);
  const source = readFileSync(join(root, "docs/recipes.md"), "utf8").split(`// crates/${name}/src/main.rs`)[1].split("```")[0];
  mkdirSync(join(folder, "src/bin"), { recursive: true });
  writeFileSync(join(folder, "Cargo.toml"), `[package]\nname = "recipes"\nedition = "2021"\n[dependencies]\nproconio = "0.5"\n${crates.join("\n")}`);
  writeFileSync(join(folder, `src/bin/${name}.rs`), edit(source));
  return show(name, input, `${name}.html`, folder, status);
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
  if (path.endsWith(".html")) await page.getByText(/^(step|cost|pop|frame) \d+ of/).waitFor();
  return page;
}

// Moves the pointer to a cell, and returns what the page tells of it.
export async function hover(page, [row, column], [rows, columns]) {
  const box = await page.locator("#stage").boundingBox();
  await page.mouse.move(box.x + ((column + 0.5) * box.width) / columns, box.y + ((row + 0.5) * box.height) / rows);
  return page.textContent("#detail");
}
