// Plays the searches back. A `string` of numbers below is packed by `pack` in mod.rs.

/**
 * @typedef {[number, number, number]} Rgb
 * @typedef {{times: string, winding: string, last: number, ramp: Rgb[]}} Layer
 * @typedef {{rows: number, columns: number, isImage: boolean, walls: string, layers: Layer[],
 *   colours: {wall: Rgb, open: Rgb, path: Rgb}}} Board
 * @typedef {{nodes: string, distances: string, taken: string, queueEnds: string,
 *   shapes: [number, number[]][], barSpan: number}} Graph
 * @typedef {{names: string[], last: number, board?: Board, graph?: Graph}} Data
 * @typedef {(now: number) => void} Painter
 */

const NEVER = 0xffffffff;
const QUEUE_SHOWN = 24;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/** @param {string} selector @returns {SVGElement[]} */
const parts = (selector) => [...stage.querySelectorAll(selector)].filter((part) => part instanceof SVGElement);

/** @type {Data} */
const data = JSON.parse(find("#data", HTMLElement).textContent ?? "");
const stage = find("#stage", HTMLElement);
const detail = find("#detail", HTMLElement);
/** The layers that the legend has switched off. @type {Set<string | undefined>} */
const switchedOff = new Set();

/** @param {string} packed @returns {Promise<Uint32Array>} */
async function unpack(packed) {
  const zlib = new Blob([Uint8Array.from(atob(packed), (char) => char.charCodeAt(0))]);
  const stream = zlib.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const numbers = new Uint32Array(bytes.length);
  let [count, before, code, scale] = [0, 0, 0, 1];
  for (const byte of bytes) {
    code += (byte & 127) * scale;
    scale *= 128;
    if (byte < 128) {
      if (code > 0) before += code % 2 ? (code - 1) / 2 : -code / 2;
      numbers[count++] = code > 0 ? before : NEVER;
      code = 0;
      scale = 1;
    }
  }
  return numbers.subarray(0, count);
}

/** Shows each part of the drawing from its own step on. @returns {Painter} */
function drawingPainter() {
  const timed = parts("[data-at]");
  return (now) => {
    for (const part of timed) {
      const at = Number(part.dataset.at);
      part.classList.toggle("later", at > now || switchedOff.has(part.dataset.layer));
      part.classList.toggle("newest", at === now && now < data.last);
    }
  };
}

/** @param {Board} board @returns {Promise<Painter>} */
async function boardPainter(board) {
  const walls = await unpack(board.walls);
  const times = await Promise.all(board.layers.map((layer) => unpack(layer.times)));
  inspectCells(board, walls, times);
  return board.isImage ? imagePainter(board, walls, times) : () => {};
}

/**
 * A pixel for each cell. Its colour and its time are worked out once, so a frame is one pass.
 * @param {Board} board @param {Uint32Array} walls @param {Uint32Array[]} times
 * @returns {Promise<Painter>}
 */
async function imagePainter({ rows, columns, layers, colours }, walls, times) {
  const canvas = Object.assign(find("canvas", HTMLCanvasElement), { width: columns, height: rows, hidden: false });
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  /** @param {Rgb} rgb @returns {number} */
  const pixel = (rgb) => new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0];
  const [wall, open, path] = [colours.wall, colours.open, colours.path].map(pixel);
  const ground = walls.map((mark) => (mark === NEVER ? open : wall));
  const windings = await Promise.all(layers.map((layer) => unpack(layer.winding)));
  const [first, shades] = [ground.slice(), ground.slice()];

  const mix = () => {
    first.fill(NEVER);
    layers.forEach(({ ramp, last }, layer) => {
      if (switchedOff.has(String(layer))) return;
      const [own, ramped] = [times[layer], ramp.map(pixel)];
      for (let cell = 0; cell < own.length; cell++) {
        if (own[cell] >= first[cell]) continue;
        first[cell] = own[cell];
        shades[cell] = ramped[Math.floor((own[cell] * ramped.length) / (last + 1))];
      }
    });
  };
  const zoom = find("#zoom select", HTMLSelectElement);
  find("#zoom", HTMLElement).hidden = false;
  zoom.addEventListener("change", () => stage.style.setProperty("--zoom", zoom.value));
  new ResizeObserver(() => canvas.classList.toggle("crisp", stage.clientWidth >= 2 * columns)).observe(stage);

  /** @type {string | undefined} */
  let mixedFor;
  return (now) => {
    if (mixedFor !== [...switchedOff].join()) mix();
    mixedFor = [...switchedOff].join();
    for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = first[cell] <= now ? shades[cell] : ground[cell];
    for (const cells of switchedOff.has("path") ? [] : windings) {
      if (now >= cells.length - 1) for (const cell of cells) pixels[cell] = path;
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
}

/**
 * Tells the arrival times of the cell that the pointer or the arrow keys pick.
 * @param {Board} board @param {Uint32Array} walls @param {Uint32Array[]} times
 */
function inspectCells({ rows, columns }, walls, times) {
  const cursor = find("#cursor", HTMLElement);
  let [row, column] = [0, 0];
  /** @param {number} y @param {number} x */
  const pick = (y, x) => {
    row = Math.max(0, Math.min(rows - 1, Math.floor(y)));
    column = Math.max(0, Math.min(columns - 1, Math.floor(x)));
    const cell = row * columns + column;
    const arrivals = times.map((own, layer) => `${data.names[layer]}: ${own[cell] === NEVER ? "never" : own[cell]}`);
    detail.textContent = [`row ${row}, column ${column}`, ...(walls[cell] === NEVER ? arrivals : ["wall"])].join("\n");
    const [top, left, height, width] = [row / rows, column / columns, 1 / rows, 1 / columns].map((part) => `${part * 100}%`);
    Object.assign(cursor.style, { top, left, height, width });
    cursor.hidden = false;
  };
  /** @param {PointerEvent} event */
  const point = (event) => {
    const box = stage.getBoundingClientRect();
    pick(((event.clientY - box.top) / box.height) * rows, ((event.clientX - box.left) / box.width) * columns);
  };
  stage.tabIndex = 0;
  find("#more-keys", HTMLElement).hidden = false;
  stage.addEventListener("pointermove", point);
  stage.addEventListener("pointerdown", point);
  // A click must not take the arrows away from stepping.
  stage.addEventListener("mousedown", (event) => event.preventDefault());
  stage.addEventListener("focus", () => pick(row, column));
  stage.addEventListener("keydown", (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    pick(row + move[0], column + move[1]);
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

/** @param {Graph} graph @returns {Promise<Painter>} */
async function graphPainter(graph) {
  const packed = [graph.nodes, graph.distances, graph.taken, graph.queueEnds];
  const [nodes, distances, taken, queueEnds] = await Promise.all(packed.map(unpack));
  const [circles, bars] = [parts("[data-vertex]"), parts("[data-bar]")];
  /** @param {number} vertex @returns {string} */
  const label = (vertex) => {
    let rest = nodes[vertex];
    const sizes = graph.shapes.findLast(([first]) => first <= vertex)?.[1] ?? [];
    const digits = sizes.toReversed().map((size) => {
      const digit = rest % size;
      rest = Math.floor(rest / size);
      return digit;
    });
    return digits.length === 1 ? `${digits}` : `(${digits.reverse().join(", ")})`;
  };
  /** @param {string} textContent @param {string} className @returns {HTMLElement} */
  const item = (textContent, className) => Object.assign(document.createElement("li"), { textContent, className });
  /** How many of the first vertices each bar has. @param {number} count @returns {Uint32Array} */
  const tally = (count) => {
    const sums = new Uint32Array(bars.length);
    for (let at = 0; at < count; at++) sums[Math.floor(distances[at] / graph.barSpan)]++;
    return sums;
  };
  find("#topic", HTMLElement).textContent = "Step";
  find("#waiting", HTMLElement).hidden = false;
  circles.forEach((circle, vertex) => {
    const title = circle.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "title"));
    title.textContent = `vertex ${label(vertex)}, distance ${distances[vertex]}`;
  });
  const firstRun = distances.subarray(0, graph.shapes[1]?.[0]);
  const starts = firstRun.filter((distance) => distance === 0).length;

  return (now) => {
    const [current, end] = now === 0 ? [-1, starts] : [taken[now - 1], queueEnds[now - 1]];
    detail.textContent = now === 0 ? "The starts wait in the queue." : `took vertex ${label(current)}\ndistance ${distances[current]}`;
    const waiting = end - current - 1;
    const items = Array.from({ length: Math.min(waiting, QUEUE_SHOWN) }, (_, at) => item(label(current + 1 + at), ""));
    if (waiting === 0) items.push(item("empty", "remark"));
    if (waiting > QUEUE_SHOWN) items.push(item(`and ${waiting - QUEUE_SHOWN} more`, "remark"));
    find("#queue", HTMLElement).replaceChildren(...items);

    circles.forEach((circle, vertex) => {
      circle.dataset.state = vertex < current ? "taken" : vertex === current ? "current" : vertex < end ? "queued" : "unseen";
    });
    const [done, seen] = [current + 1, end].map(tally);
    for (const bar of bars) {
      const count = (bar.dataset.queued ? seen : done)[Number(bar.dataset.bar)];
      bar.setAttribute("width", String(count && Math.max(1, count * Number(bar.dataset.unit))));
    }
  };
}

/** Wires up the buttons, the slider, the legend and the keys. @param {Painter[]} painters */
function control(painters) {
  const [slider, play] = [find("#time", HTMLInputElement), find("#play", HTMLButtonElement)];
  const readout = find("#now", HTMLElement);
  /** A short search goes a step at a time, and a long one takes ten seconds. */
  const stepsPerMs = Math.max(2.5, data.last / 10) / 1000;
  /** @param {number} step */
  const go = (step) => {
    slider.valueAsNumber = Math.floor(step);
    readout.textContent = `step ${slider.value} of ${data.last}`;
    painters.forEach((paint) => paint(slider.valueAsNumber));
  };
  let frame = 0;
  const pause = () => {
    cancelAnimationFrame(frame);
    [frame, play.textContent] = [0, "Play"];
  };
  /** @param {number} step */
  const jump = (step) => {
    pause();
    go(step);
  };
  const toggle = () => {
    if (frame) return pause();
    const [from, began] = [slider.valueAsNumber < data.last ? slider.valueAsNumber : 0, performance.now()];
    const tick = () => {
      go(from + (performance.now() - began) * stepsPerMs);
      if (slider.valueAsNumber < data.last) frame = requestAnimationFrame(tick);
      else pause();
    };
    play.textContent = "Pause";
    tick();
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    " ": toggle,
    ArrowLeft: () => jump(slider.valueAsNumber - 1),
    ArrowRight: () => jump(slider.valueAsNumber + 1),
    Home: () => jump(0),
    End: () => jump(data.last),
  };

  play.addEventListener("click", toggle);
  find("#back", HTMLElement).addEventListener("click", () => keys.ArrowLeft?.());
  find("#forward", HTMLElement).addEventListener("click", () => keys.ArrowRight?.());
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  find("#legend", HTMLElement).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) switchedOff[target.checked ? "delete" : "add"](target.value);
    go(slider.valueAsNumber);
  });
  document.addEventListener("keydown", (event) => {
    const owner = event.key === " " ? "button, select, [type=checkbox]" : "select";
    const isOwned = event.target instanceof Element && event.target.matches(owner);
    const action = keys[event.key];
    if (!action || isOwned || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  slider.max = String(data.last);
  go(data.last);
  readout.style.minWidth = `${readout.offsetWidth + 1}px`;
}

const painters = [drawingPainter()];
if (data.board) painters.push(await boardPainter(data.board));
if (data.graph) painters.push(await graphPainter(data.graph));
control(painters);
