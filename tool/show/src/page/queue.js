// A queue, one pop at a time: the node taken, those that wait, and the order so far.

import { over } from "./cells.js";
import { detail, element, find, inflate, shapes, unpack, wayTo } from "./shared.js";

/** How many nodes of the queue, and of the order, are listed. */
const [QUEUE_SHOWN, ORDER_SHOWN] = [24, 60];
const CELLS = "Solid ring: just taken. Dashed ring: in the queue.";
const CIRCLES = "Thick ring: just taken. Hollow, in a solid ring: in the queue. In a dashed ring: not yet seen.";
const BARS = "Of a bar, the strong colour is taken, the pale is in the queue, and the grey is not yet seen.";

/**
 * @param {import("./shared.js").Queue} graph @param {import("./shared.js").Part} part
 * @returns {Promise<import("./shared.js").Painter>}
 */
export async function queuePainter(graph, { board, unit }) {
  const packed = [graph.nodes, graph.distances, graph.parents, graph.runs, graph.turns, graph.from, graph.until, graph.taken];
  const [nodes, distances, parents, runs, turns, from, until, taken] = await Promise.all(packed.map(unpack));
  const states = (await inflate(graph.states).text()).split("\n");
  /** @param {number} vertex @returns {string} */
  const label = (vertex) => {
    let rest = nodes[vertex];
    const digits = graph.sides.toReversed().map((side) => {
      const digit = rest % side;
      rest = Math.floor(rest / side);
      return digit;
    });
    return digits.length === 0 ? states[vertex] : digits.length === 1 ? `${digits}` : `(${digits.reverse().join(", ")})`;
  };

  return (now) => {
    const current = now === 0 ? -1 : taken[now - 1];
    const run = runs[taken[Math.max(0, now - 1)] ?? 0];
    /** @type {number[]} */
    const waiting = [];
    for (let at = 0; at < nodes.length; at++) if (from[at] <= now && now < until[at] && runs[at] === run) waiting.push(at);
    if (graph.isWeighted) waiting.sort((a, b) => distances[a] - distances[b] || turns[a] - turns[b]);
    const said = now === 0 ? "The starts wait in the queue." : `took ${board ? "" : "vertex "}${label(current)}${board ? ", " : "\n"}${unit} ${distances[current]}`;
    find("#took", HTMLElement).textContent = board ? said : "";
    if (!board) detail.textContent = said;
    const queue = waiting.slice(0, QUEUE_SHOWN).map((at) => element("li", label(at) + (graph.isWeighted ? `: ${distances[at]}` : "")));
    if (waiting.length === 0) queue.push(element("li", "empty", "remark"));
    if (waiting.length > QUEUE_SHOWN) queue.push(element("li", `and ${waiting.length - QUEUE_SHOWN} more`, "remark"));
    find("#queue", HTMLElement).replaceChildren(...queue);
    const order = Array.from(taken.subarray(Math.max(0, now - ORDER_SHOWN), now), (vertex) => element("li", label(vertex)));
    if (now > ORDER_SHOWN) order.unshift(element("li", `${now - ORDER_SHOWN} earlier, then`, "remark"));
    find("#order", HTMLElement).replaceChildren(...order);

    const rings = (board ? [...waiting, current] : []).filter((at) => at >= 0).map((at) => {
      const ring = element("b", "", at === current ? "current" : "queued");
      if (board) Object.assign(ring.style, over(board, ...board.spots[at]));
      return ring;
    });
    find("#numbers", HTMLElement).replaceChildren(...rings);
    shapes("[data-vertex]").forEach((circle, vertex) => {
      const isQueued = from[vertex] <= now || waiting.some((at) => nodes[at] === nodes[vertex]);
      circle.dataset.state = vertex === current ? "current" : until[vertex] <= now ? "taken" : isQueued ? "queued" : "unseen";
      const told = `vertex ${label(vertex)}\n${unit} ${distances[vertex]}`;
      circle.onpointerenter = () => (detail.textContent = told);
      circle.onclick = () => (detail.textContent = `${told}\nthe way: ${wayTo(parents, vertex).map(label).join(" → ")}`);
    });
    const bars = shapes("[data-bar]");
    find("#rings", HTMLElement).textContent = board ? CELLS : bars.length > 0 ? BARS : CIRCLES;
    const [done, seen] = [until, from].map((times) => {
      const sums = new Uint32Array(bars.length);
      for (let at = 0; at < graph.vertices && bars.length > 0; at++) sums[Math.floor(distances[at] / graph.barSpan)] += Number(times[at] <= now);
      return sums;
    });
    for (const bar of bars) {
      const count = (bar.dataset.queued ? seen : done)[Number(bar.dataset.bar)];
      bar.setAttribute("width", String(count && Math.max(1, count * Number(bar.dataset.unit))));
    }
  };
}
