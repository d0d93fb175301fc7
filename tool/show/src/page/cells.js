// A board's cells: where each lies, what became of it, and picking one.

import { detail, find, stage, unpack } from "./shared.js";

/**
 * @typedef {import("./shared.js").Board} Board
 * @typedef {{fates: Float64Array, steps: Float64Array, starts: Set<number>, goals: Set<number>}} Search
 * @typedef {{board: Board, walls: Float64Array, searches: Search[]}} Cells
 */

export const [REACHED, REFUSED, KEPT_OUT, STOPPED, OUT_OF_REACH, UNKNOWN] = [0, 1, 2, 3, 4, 5];

/** @param {Board} board @returns {Promise<Cells>} */
export async function unpackCells(board) {
  const searches = board.layers.map(async (layer) => {
    const [fates, steps, starts, goals] = await Promise.all([layer.fates, layer.steps, layer.starts, layer.goals].map(unpack));
    return { fates, steps, starts: new Set(starts), goals: new Set(goals) };
  });
  return { board, walls: await unpack(board.walls), searches: await Promise.all(searches) };
}

/** The cell at a row and column of the drawing, or -1. @param {Board} board @param {number} y @param {number} x @returns {number} */
export function cellAt({ rows, columns, sheets, abreast, gap }, y, x) {
  const sheet = Math.floor(y / (rows + gap)) * abreast + Math.floor(x / (columns + gap));
  const [row, column] = [(y % (rows + gap)) - gap, x % (columns + gap)];
  return row < 0 || column >= columns || sheet >= sheets.length ? -1 : (sheet * rows + row) * columns + column;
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
      [REFUSED]: `came at ${step}, and was kept out by ${first?.name}`,
      [KEPT_OUT]: `kept out, as ${first ? `${first.name} had the cell` : "another search had the way"}; alone it would come at ${step}`,
      [STOPPED]: `not reached before it stopped${steps[cell] < Infinity ? `; alone it would come at ${step}` : ""}`,
      [OUT_OF_REACH]: "out of reach",
      [UNKNOWN]: "not recorded",
    }[fates[cell]];
    return `${names[at]}: ${fate}${starts.has(cell) ? " (a start)" : ""}${goals.has(cell) ? " (a goal)" : ""}`;
  });
  if (second?.fate === REFUSED) lines.push(second.step === first.step ? `a tie: ${first.name} moves first` : `${first.name} wins`);
  return [place, ...lines, ...symbol];
}

/**
 * Tells of the cell that the pointer or the arrow keys pick, until `signal` says to stop.
 * @param {Cells} cells @param {import("./shared.js").Part} part @param {AbortSignal} signal
 */
export function inspectCells(cells, part, signal) {
  const [cursor, { board }] = [find("#cursor", HTMLElement), cells];
  const [rows, columns] = board.extent;
  let [row, column] = [board.gap, 0];
  /** @param {number} y @param {number} x */
  const pick = (y, x) => {
    row = Math.max(0, Math.min(rows - 1, Math.floor(y)));
    column = Math.max(0, Math.min(columns - 1, Math.floor(x)));
    const cell = cellAt(board, row, column);
    detail.textContent = cell < 0 ? "Point at a cell to see who came to it." : describe(cells, part, cell).join("\n");
    Object.assign(cursor.style, over(board, row, column));
    cursor.hidden = false;
  };
  /** @param {MouseEvent} event */
  const point = (event) => {
    const box = stage.getBoundingClientRect();
    pick(((event.clientY - box.top) / box.height) * rows, ((event.clientX - box.left) / box.width) * columns);
  };
  /** @param {MouseEvent} event */
  const pin = (event) => {
    const before = `${row} ${column}`;
    point(event);
    cursor.classList.toggle("pinned", !cursor.classList.contains("pinned") || before !== `${row} ${column}`);
  };
  /** @param {KeyboardEvent} event */
  const move = (event) => {
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    pick(row + way[0], column + way[1]);
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  detail.textContent = "Point at a cell to see who came to it.";
  stage.addEventListener("pointermove", (event) => cursor.classList.contains("pinned") || point(event), { signal });
  stage.addEventListener("click", pin, { signal });
  // A click must not take the arrows away from stepping.
  stage.addEventListener("mousedown", (event) => (event.preventDefault(), stage.blur()), { signal });
  stage.addEventListener("focus", () => pick(row, column), { signal });
  stage.addEventListener("keydown", move, { signal });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && cursor.classList.remove("pinned"), { signal });
}
