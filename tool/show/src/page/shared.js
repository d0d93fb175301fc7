// The page's data, and what its scripts share. A `string` of numbers is packed by `pack` in mod.rs.

/**
 * @typedef {[number, number, number]} Rgb
 * @typedef {{fates: string, steps: string, delays: string, parents: string, starts: string, goals: string, winding: string,
 *   found: number, last: number, ramp: Rgb[]}} Layer
 * @typedef {{rows: number, columns: number, sheets: string[], abreast: number, gap: number,
 *   extent: [number, number], isImage: boolean, walls: string, layers: Layer[],
 *   symbols: string[], spots: [number, number][], pathColour: Rgb, frontierColour: Rgb}} Board
 * @typedef {{nodes: string, distances: string, parents: string, runs: string, turns: string, from: string, until: string, taken: string,
 *   vertices: number, sides: number[], states: string, isWeighted: boolean, barSpan: number}} Queue
 * @typedef {{names: string[], story: string[], legend: string, drawing: string, width: number,
 *   height: number, last: number, clock: string, unit: string, isCut: boolean, board?: Board, queue?: Queue, path?: string[], pathName?: string}} Part
 * @typedef {(now: number, hidden: Set<string | undefined>) => void} Painter
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

export const stage = find("#stage", HTMLElement);
export const detail = find("#detail", HTMLElement);

/** @param {string} selector @returns {SVGElement[]} */
export const shapes = (selector) => [...stage.querySelectorAll(selector)].filter((shape) => shape instanceof SVGElement);

/** @param {string} tag @param {string} textContent @param {string} [className] @returns {HTMLElement} */
export const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });

/** From a start to `end`. @param {Float64Array} parents @param {number} end @returns {number[]} */
export function wayTo(parents, end) {
  const way = [];
  for (let at = end; at < Infinity; at = parents[at]) way.push(at);
  return way.reverse();
}

/** @param {string} packed @returns {Response} */
export function inflate(packed) {
  const zlib = new Blob([Uint8Array.from(atob(packed), (char) => char.charCodeAt(0))]);
  return new Response(zlib.stream().pipeThrough(new DecompressionStream("deflate")));
}

/** A missing number is `Infinity`. @param {string} packed @returns {Promise<Float64Array>} */
export async function unpack(packed) {
  const bytes = new Uint8Array(await inflate(packed).arrayBuffer());
  const numbers = new Float64Array(bytes.length);
  let [count, before, code, scale] = [0, 0, 0, 1];
  for (const byte of bytes) {
    code += (byte & 127) * scale;
    scale *= 128;
    if (byte < 128) {
      if (code > 0) before += code % 2 ? (code - 1) / 2 : -code / 2;
      numbers[count++] = code > 0 ? before : Infinity;
      code = 0;
      scale = 1;
    }
  }
  return numbers.subarray(0, count);
}
