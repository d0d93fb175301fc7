// Zooming and scrolling the drawing.

import { find, stage } from "./shared.js";

export const view = find("#view", HTMLElement);
const zoom = find("#zoom select", HTMLSelectElement);
const cursor = find("#cursor", HTMLElement);

/** Offers zooms up to `most`, and goes back to the whole drawing. @param {number} most */
export function resetZoom(most) {
  const factors = Array.from({ length: Math.max(2, Math.ceil(Math.log2(most))) + 1 }, (_, power) => String(2 ** power));
  zoom.replaceChildren(...factors.map((factor) => new Option(factor)));
  stage.style.setProperty("--zoom", "1");
}

/** The middle of an element on the screen. @param {Element} element @returns {[number, number]} */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// The chosen cell, or else what was in the middle of the view, comes to the middle.
zoom.addEventListener("change", () => {
  const [[x, y], before] = [middle(cursor.hidden ? view : cursor), stage.getBoundingClientRect()];
  stage.style.setProperty("--zoom", zoom.value);
  const [[goalX, goalY], after] = [middle(view), stage.getBoundingClientRect()];
  view.scrollBy(
    after.x + ((x - before.x) / before.width) * after.width - goalX,
    after.y + ((y - before.y) / before.height) * after.height - goalY,
  );
});
