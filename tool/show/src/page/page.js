// Shows one part at a time, and plays it back by the buttons, the slider, the legend and the keys.

import { inspectCells, unpackCells } from "./cells.js";
import { imagePainter } from "./image.js";
import { queuePainter } from "./queue.js";
import { element, find, shapes, stage } from "./shared.js";
import { resetZoom, view } from "./view.js";

/** @type {import("./shared.js").Part[]} */
const parts = JSON.parse(find("#data", HTMLElement).textContent ?? "");
const [slider, play] = [find("#time", HTMLInputElement), find("#play", HTMLButtonElement)];
const [chooser, legend] = [find("#part select", HTMLSelectElement), find("#legend", HTMLElement)];

/** @type {import("./shared.js").Painter[]} */
let painters = [];
let [part, frame, leaving] = [parts[0], 0, new AbortController()];

/** Shows each shape of the drawing from its own step on. @returns {import("./shared.js").Painter} */
function shapePainter() {
  const timed = shapes("[data-at]");
  return (now, hidden) => {
    for (const shape of timed) {
      const at = Number(shape.dataset.at);
      const layers = [shape.dataset.layer, ...(shape.dataset.of?.split(" ") ?? [])];
      shape.classList.toggle("later", at > now || layers.some((layer) => hidden.has(layer)));
      shape.classList.toggle("newest", at === now && now < part.last && !part.queue);
    }
  };
}

/** Shows the part that the address names, or else the chooser's. */
async function showChosenPart() {
  chooser.value = [...chooser.options].find(({ value }) => location.hash === `#part-${value}`)?.value ?? chooser.value;
  pause();
  leaving.abort();
  leaving = new AbortController();
  const [{ signal }, next] = [leaving, parts[chooser.selectedIndex]];
  const cells = next.board && (await unpackCells(next.board));
  const painter = next.queue ? await queuePainter(next.queue, next) : cells?.board.isImage && (await imagePainter(cells, next.last, signal));
  if (signal.aborted) return;

  part = next;
  find("#drawing", HTMLElement).innerHTML = part.drawing;
  legend.innerHTML = part.legend;
  find("#story", HTMLElement).replaceChildren(...part.story.map((line) => element("li", line)));
  find("#numbers", HTMLElement).replaceChildren();
  find("#cursor", HTMLElement).className = "";
  find("#topic", HTMLElement).textContent = cells ? "Cell" : "Vertex";
  find("#way path", SVGElement).removeAttribute("d");
  find("#path h2", HTMLElement).textContent = part.pathName ?? "";
  find("#path ol", HTMLElement).replaceChildren(...(part.path ?? []).map((line) => element("li", line)));
  const own = document.querySelector(`#answer [data-part="${chooser.value}"]`);
  document.querySelectorAll("#answer span").forEach((line) => line.classList.toggle("own", line === own));
  if (own instanceof HTMLElement) find("#answer", HTMLElement).scrollTop = own.offsetTop - 48;
  const shown = { "#controls": part.names.length, "#zoom": part.names.length, "#keys": part.names.length, "#waiting": part.queue, "#done": part.queue && !cells, "#view": part.width, "#readout": cells || part.queue, "#path": part.path?.length, "#more-keys": cells, "#cursor": false, canvas: false };
  for (const [selector, isShown] of Object.entries(shown)) find(selector, HTMLElement).hidden = !isShown;
  Object.assign(stage, { className: "", tabIndex: cells ? 0 : -1, style: `--width:${part.width};--height:${part.height}` });
  // A graph that is wider than the view has its start in the middle.
  view.scrollTo(stage.querySelector("[data-vertex]") ? (view.scrollWidth - view.clientWidth) / 2 : 0, 0);
  // Far enough for a cell to hold the longest number.
  resetZoom(cells ? (Math.max(20, 10 * Math.max(...cells.board.layers.map((layer) => String(layer.last).length))) * cells.board.extent[1]) / stage.clientWidth : 4);
  if (cells) inspectCells(cells, part, signal);
  painters = [shapePainter(), ...(painter ? [painter] : [])];
  slider.max = String(part.last);
  const readout = find("#now", HTMLElement);
  readout.style.minWidth = "";
  go(part.last);
  readout.style.minWidth = `${readout.offsetWidth + 1}px`;
}

/** Draws what the controls say, with the slider at `step`. @param {number} step */
function go(step) {
  slider.valueAsNumber = Math.floor(step);
  find("#now", HTMLElement).textContent = `${part.clock} ${slider.value} of ${part.isCut ? "the first " : ""}${part.last}`;
  const hidden = new Set([...legend.querySelectorAll("input")].filter((box) => !box.checked).map((box) => box.value));
  painters.forEach((paint) => paint(slider.valueAsNumber, hidden));
}

function pause() {
  cancelAnimationFrame(frame);
  [frame, play.textContent] = [0, "Play"];
}

/** @param {number} step */
function jump(step) {
  pause();
  go(step);
}

function toggle() {
  if (frame) return pause();
  const [from, began] = [slider.valueAsNumber < part.last ? slider.valueAsNumber : 0, performance.now()];
  const tick = () => {
    // A short search goes a step at a time, and a long one takes ten seconds.
    go(from + ((performance.now() - began) * Math.max(2.5, part.last / 10)) / 1000);
    if (slider.valueAsNumber < part.last) frame = requestAnimationFrame(tick);
    else pause();
  };
  play.textContent = "Pause";
  tick();
}

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  " ": toggle,
  ArrowLeft: () => jump(slider.valueAsNumber - 1),
  ArrowRight: () => jump(slider.valueAsNumber + 1),
  Home: () => jump(0),
  End: () => jump(part.last),
};
const redraw = () => go(slider.valueAsNumber);

play.addEventListener("click", toggle);
find("#back", HTMLElement).addEventListener("click", () => keys.ArrowLeft?.());
find("#forward", HTMLElement).addEventListener("click", () => keys.ArrowRight?.());
slider.addEventListener("input", () => jump(slider.valueAsNumber));
legend.addEventListener("change", redraw);
chooser.addEventListener("change", () => location.replace(`#part-${chooser.value}`));
addEventListener("hashchange", showChosenPart);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
/** These keys work whichever control was used last, but Space still ticks a box. @param {KeyboardEvent} event */
function actionOf({ key, target, altKey, ctrlKey, metaKey }) {
  const isTick = key === " " && target instanceof HTMLInputElement && target.type === "checkbox";
  return isTick || altKey || ctrlKey || metaKey || part.names.length === 0 ? undefined : keys[key];
}
document.addEventListener("keyup", (event) => actionOf(event) && event.preventDefault());
document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || event.defaultPrevented) return;
  event.preventDefault();
  if (event.target instanceof HTMLSelectElement) event.target.blur();
  action();
});
find("#part", HTMLElement).hidden = parts.length === 1;
await showChosenPart();
