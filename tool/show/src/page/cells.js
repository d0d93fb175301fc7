// A board's cells: where each lies, what became of it, and picking one.

import { detail, find, stage, unpack, wayTo } from "./shared.js";

/**
 * @typedef {import("./shared.js").Board} Board
 * @typedef {{fates: Float64Array, steps: Float64Array, parents: Float64Array, starts: Set<number>, goals: Set<number>}} Search
 * @typedef {{board: Board, walls: Float64Array, searches: Search[]}} Cells
 */

export const [REACHED, WAITING, REFUSED, KEPT_OUT, STOPPED, OUT_OF_REACH, NEVER_PUSHED, UNKNOWN] = [0, 1, 2, 3, 4, 5, 6, 7];
const PROMPT = "Point at a cell to see who came to it. Click it to see the way there.";

/** @param {Board} board @returns {Promise<Cells>} */
export async function unpackCells(board) {
  const searches = board.layers.map(async (layer) => {
    const [fates, steps, parents, starts, goals] = await Promise.all([layer.fates, layer.steps, layer.parents, layer.starts, layer.goals].map(unpack));
    return { fates, steps, parents, starts: new Set(starts), goals: new Set(goals) };
  });
  return { board, walls: await unpack(board.walls), searches: await Promise.all(searches) };
}

/** The cell at a row and column of the drawing, or -1. @param {Board} board @param {number} y @param {number} x @returns {number} */
function cellAt({ rows, columns, sheets, abreast, gap }, y, x) {
  const sheet = Math.floor(y / (rows + gap)) * abreast + Math.floor(x / (columns + gap));
  const [row, column] = [(y % (rows + gap)) - gap, x % (columns + gap)];
  return row < 0 || column >= columns || sheet >= sheets.length ? -1 : (sheet * rows + row) * columns + column;
}

/** A cell's row and column in the drawing. @param {Board} board @param {number} cell @returns {[number, number]} */
export function spotOf({ rows, columns, abreast, gap }, cell) {
  const [sheet, row] = [Math.floor(cell / columns / rows), Math.floor(cell / columns) % rows];
  return [Math.floor(sheet / abreast) * (rows + gap) + gap + row, (sheet % abreast) * (columns + gap) + (cell % columns)];
}

/** The style that lays an element over a spot. @param {Board} board @param {number} y @param {number} x @returns {object} */
export function over({ extent: [rows, columns] }, y, x) {
  const [top, left, height, width] = [y / rows, x / columns, 1 / rows, 1 / columns].map((share) => `${share * 100}%`);
  return { top, left, height, width };
}

/** @param {Cells} cells @param {import("./shared.js").Part} part @param {number} cell @returns {string[]} */
function describe({ board: { rows, columns, sheets, symbols }, walls, searches }, { names, unit }, cell) {
  const [sheet, row] = [Math.floor(cell / columns / rows), Math.floor(cell / columns) % rows];
  const place = `${sheets.length > 1 ? `${sheets[sheet]}, ` : ""}row ${row}, column ${cell % columns}`;
  const symbol = symbols[cell] ? [`input: ${symbols[cell]}`] : [];
  if (walls[cell] === 0) return [place, "wall", ...symbol];
  const comers = searches
    .map(({ fates, steps }, at) => ({ name: names[at], fate: fates[cell], step: steps[cell] }))
    .filter(({ fate }) => fate <= REFUSED)
    .sort((a, b) => a.fate - b.fate || a.step - b.step);
  const [first, second] = comers;
  const lines = searches.map(({ fates, steps, starts, goals }, at) => {
    const step = `${unit} ${steps[cell]}`;
    const fate = {
      [REACHED]: `reached at ${step}`,
      [WAITING]: `waits in the queue, at ${step} so far`,
      [REFUSED]: `came at ${step}, and was kept out by ${first?.name}`,
      [KEPT_OUT]: `kept out, as ${first ? `${first.name} had the cell` : "another search had the way"}; alone it would come at ${step}`,
      [STOPPED]: `not reached; alone it would come at ${step}`,
      [NEVER_PUSHED]: "never pushed",
      [OUT_OF_REACH]: "out of reach",
      [UNKNOWN]: "not recorded",
    }[fates[cell]];
    return `${names[at]}: ${fate}${starts.has(cell) ? " (a start)" : ""}${goals.has(cell) ? " (a goal)" : ""}`;
  });
  if (second?.fate === REFUSED) lines.push(second.step === first.step ? `a tie: ${first.name} moves first` : `${first.name} wins`);
  return [place, ...lines, ...symbol];
}

/**
 * Outlines the way to a cell, by the first search that came there and is not hidden. A cell of -1 has none.
 * @param {Cells} cells @param {import("./shared.js").Part} part @param {number} cell @returns {string[]}
 */
function outlineWay({ board, searches }, { names }, cell) {
  const isShown = (/** @type {Search} */ search) => find(`#legend [value="${searches.indexOf(search)}"]`, HTMLInputElement).checked;
  const [first] = searches.filter((search) => search.fates[cell] <= WAITING && isShown(search)).sort((a, b) => a.steps[cell] - b.steps[cell]);
  const way = first ? wayTo(first.parents, cell) : [];
  find("#way", SVGElement).setAttribute("viewBox", `0 0 ${board.extent[1]} ${board.extent[0]}`);
  find("#way path", SVGElement).setAttribute("d", way.map((at) => `M${spotOf(board, at).reverse().join(" ")}h1v1h-1z`).join(""));
  return first ? [`outlined: the way that ${names[searches.indexOf(first)]} took, ${way.length} cell${way.length > 1 ? "s" : ""}`] : [];
}

/**
 * Tells of the cell that the pointer or the arrow keys pick, until `signal` says to stop.
 * @param {Cells} cells @param {import("./shared.js").Part} part @param {AbortSignal} signal
 */
export function inspectCells(cells, part, signal) {
  const [cursor, { board }] = [find("#cursor", HTMLElement), cells];
  const [rows, columns] = board.extent;
  let [row, column] = [board.gap, 0];
  const isPinned = () => cursor.classList.contains("pinned");
  /** @param {number} y @param {number} x */
  const pick = (y, x) => {
    row = Math.max(0, Math.min(rows - 1, Math.floor(y)));
    column = Math.max(0, Math.min(columns - 1, Math.floor(x)));
    const cell = cellAt(board, row, column);
    const way = outlineWay(cells, part, isPinned() ? cell : -1);
    detail.textContent = cell < 0 ? PROMPT : [...describe(cells, part, cell), ...way].join("\n");
    Object.assign(cursor.style, over(board, row, column));
    cursor.hidden = false;
  };
  /** @param {MouseEvent} event @returns {[number, number]} */
  const under = ({ clientX, clientY }) => {
    const box = stage.getBoundingClientRect();
    return [Math.floor(((clientY - box.top) / box.height) * rows), Math.floor(((clientX - box.left) / box.width) * columns)];
  };
  /** Pins a cell, or frees the one that is pinned. @param {number} y @param {number} x */
  const pin = (y, x) => {
    cursor.classList.toggle("pinned", !isPinned() || y !== row || x !== column);
    pick(y, x);
  };
  /** @param {KeyboardEvent} event */
  const move = (event) => {
    if (event.key === "Enter") pin(row, column);
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    pick(row + way[0], column + way[1]);
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  detail.textContent = PROMPT;
  stage.addEventListener("pointermove", (event) => isPinned() || pick(...under(event)), { signal });
  stage.addEventListener("click", (event) => pin(...under(event)), { signal });
  // A click must not take the arrows away from stepping.
  stage.addEventListener("mousedown", (event) => (event.preventDefault(), stage.blur()), { signal });
  stage.addEventListener("focus", () => pick(row, column), { signal });
  stage.addEventListener("keydown", move, { signal });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && isPinned() && pin(row, column), { signal });
}
