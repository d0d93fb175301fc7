// A large board: a pixel for each cell, with numbers and the frontier laid over what is in view.

import { over, OUT_OF_REACH, REACHED, spotOf } from "./cells.js";
import { element, find, stage, unpack } from "./shared.js";
import { view } from "./view.js";

/** A frontier of up to this many cells gets a ring on each, since one pixel is hard to see. */
const RINGS = 40;

/** @param {number[]} rgb @returns {number} */
const pixel = (rgb) => new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0];

/** A colour of the theme. @param {string} name @returns {number} */
const themed = (name) => pixel((getComputedStyle(stage).getPropertyValue(name).match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16)));

/**
 * Each pixel's colour and step are worked out once, so a frame is one pass.
 * @param {import("./cells.js").Cells} cells @param {number} last @param {AbortSignal} signal
 * @returns {Promise<import("./shared.js").Painter>}
 */
export async function imagePainter({ board, walls, searches }, last, signal) {
  const [rows, columns] = board.extent;
  const windings = await Promise.all(board.layers.map((layer) => unpack(layer.winding)));
  const delays = await Promise.all(board.layers.map((layer) => unpack(layer.delays)));
  const digits = Math.max(...board.layers.map((layer) => String(layer.last).length));
  const [canvas, image] = [find("canvas", HTMLCanvasElement), new ImageData(columns, rows)];
  const pixels = new Uint32Array(image.data.buffer);
  const [ground, shades, first] = [pixels.slice(), pixels.slice(), new Float64Array(pixels.length)];
  const numbers = first.slice();
  const spots = Uint32Array.from(walls, (_, cell) => {
    const [y, x] = spotOf(board, cell);
    return y * columns + x;
  });

  /** @param {Set<string | undefined>} hidden */
  const mix = (hidden) => {
    const [wall, open, cutOff] = ["--wall", "--open", "--cut-off"].map(themed);
    spots.forEach((spot, cell) => {
      ground[spot] = walls[cell] === 0 ? wall : searches.every(({ fates }) => fates[cell] === OUT_OF_REACH) ? cutOff : open;
    });
    first.fill(Infinity);
    searches.forEach(({ fates, steps }, layer) => {
      const [ramp, span] = [board.layers[layer].ramp.map(pixel), board.layers[layer].last + 1];
      for (let cell = 0; cell < fates.length && !hidden.has(String(layer)); cell++) {
        if (fates[cell] !== REACHED || steps[cell] + delays[layer][cell] >= first[spots[cell]]) continue;
        first[spots[cell]] = steps[cell] + delays[layer][cell];
        numbers[spots[cell]] = steps[cell];
        shades[spots[cell]] = ramp[Math.floor((steps[cell] * ramp.length) / span)];
      }
    });
  };

  /** @type {number[]} */
  let frontier = [];
  let [shown, mixedFor] = [last, ""];
  const annotate = () => {
    const [box, window] = [stage.getBoundingClientRect(), view.getBoundingClientRect()];
    const [width, height] = [box.width / columns, box.height / rows];
    const font = Math.min(16, height * 0.7, (width * 1.1) / digits);
    const marks = [];
    for (let y = Math.max(0, Math.floor((window.top - box.top) / height)); font >= 9 && y < rows && box.top + y * height < window.bottom; y++) {
      for (let x = Math.max(0, Math.floor((window.left - box.left) / width)); x < columns && box.left + x * width < window.right; x++) {
        if (first[y * columns + x] > shown) continue;
        marks.push(element("span", String(numbers[y * columns + x])));
        Object.assign(marks[marks.length - 1].style, over(board, y, x), { fontSize: `${font}px` });
      }
    }
    for (const spot of frontier.length <= RINGS && font < 9 ? frontier : []) {
      marks.push(element("i", ""));
      Object.assign(marks[marks.length - 1].style, over(board, Math.floor(spot / columns) + 0.5, (spot % columns) + 0.5), { width: "", height: "" });
    }
    find("#numbers", HTMLElement).replaceChildren(...marks);
    stage.classList.toggle("numbered", font >= 9);
    canvas.classList.toggle("crisp", width >= 2);
  };
  const resizes = new ResizeObserver(annotate);
  resizes.observe(stage);
  signal.addEventListener("abort", () => resizes.disconnect());
  view.addEventListener("scroll", annotate, { signal });

  return (now, hidden) => {
    const [ink, path, edge] = [themed("--ink"), pixel(board.pathColour), pixel(board.frontierColour)];
    if (mixedFor !== [ink, ...hidden].join()) mix(hidden);
    [shown, mixedFor, frontier] = [now, [ink, ...hidden].join(), []];
    for (let spot = 0; spot < pixels.length; spot++) {
      pixels[spot] = first[spot] > now ? ground[spot] : shades[spot];
      if (first[spot] === now) frontier.push(spot);
    }
    windings.forEach((winding, layer) => {
      if (now >= board.layers[layer].found && !hidden.has("path") && !hidden.has(String(layer))) for (const cell of winding) pixels[spots[cell]] = path;
    });
    for (const spot of frontier) pixels[spot] = edge;
    if (canvas.hidden) Object.assign(canvas, { width: columns, height: rows, hidden: false });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    annotate();
  };
}
