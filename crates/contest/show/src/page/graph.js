// A graph: the vertex taken, the queue, and the order so far.

import { detail, element, find, inflate, shapes, unpack } from "./shared.js";

/** How many vertices of the queue, and of the order, are listed. */
const [QUEUE_SHOWN, ORDER_SHOWN] = [24, 60];

/** @param {import("./shared.js").Graph} graph @returns {Promise<import("./shared.js").Painter>} */
export async function graphPainter(graph) {
  const [nodes, distances, taken, queueEnds] = await Promise.all([graph.nodes, graph.distances, graph.taken, graph.queueEnds].map(unpack));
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
  /** How many of the first vertices each bar has. @param {number} count @param {number} bars @returns {Uint32Array} */
  const tally = (count, bars) => {
    const sums = new Uint32Array(bars);
    for (let at = 0; at < count && bars > 0; at++) sums[Math.floor(distances[at] / graph.barSpan)]++;
    return sums;
  };

  return (now) => {
    const [current, end] = now === 0 ? [-1, graph.starts] : [taken[now - 1], queueEnds[now - 1]];
    detail.textContent = now === 0 ? "The starts wait in the queue." : `took vertex ${label(current)}\ndistance ${distances[current]}`;
    const waiting = end - current - 1;
    const queue = Array.from({ length: Math.min(waiting, QUEUE_SHOWN) }, (_, at) => element("li", label(current + 1 + at)));
    if (waiting === 0) queue.push(element("li", "empty", "remark"));
    if (waiting > QUEUE_SHOWN) queue.push(element("li", `and ${waiting - QUEUE_SHOWN} more`, "remark"));
    find("#queue", HTMLElement).replaceChildren(...queue);
    const order = Array.from(taken.subarray(Math.max(0, now - ORDER_SHOWN), now), (vertex) => element("li", label(vertex)));
    if (now > ORDER_SHOWN) order.unshift(element("li", `${now - ORDER_SHOWN} earlier, then`, "remark"));
    find("#order", HTMLElement).replaceChildren(...order);

    shapes("[data-vertex]").forEach((circle, vertex) => {
      circle.dataset.state = vertex < current ? "taken" : vertex === current ? "current" : vertex < end ? "queued" : "unseen";
    });
    const bars = shapes("[data-bar]");
    const [done, seen] = [current + 1, end].map((count) => tally(count, bars.length));
    for (const bar of bars) {
      const count = (bar.dataset.queued ? seen : done)[Number(bar.dataset.bar)];
      bar.setAttribute("width", String(count && Math.max(1, count * Number(bar.dataset.unit))));
    }
  };
}
