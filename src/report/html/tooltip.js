// What is under the mouse or the pen. A finger cannot hover; see cursor.js.
import { breakable, byId, element } from "./dom.js";

const POINTER_GAP = 14;
const LONGEST_LINE = 400;

/** @param {string[]} lines */
export function detailLines(lines) {
  return lines.map((line) => element("p", "", breakable(line.slice(0, LONGEST_LINE))));
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}

/**
 * Shows what is under the pointer while it is over `target`.
 * @param {HTMLElement} target
 * @param {(x: number, y: number) => string[]} describe gives no lines where there is nothing
 */
export function attachTooltip(target, describe) {
  target.addEventListener("pointerleave", hideTooltip);
  target.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    const tooltip = byId("tooltip");
    const lines = describe(event.offsetX, event.offsetY);
    tooltip.replaceChildren(...detailLines(lines));
    tooltip.hidden = lines.length === 0;
    tooltip.style.left = "0";
    const { clientWidth, clientHeight } = document.documentElement;
    const left = Math.min(event.clientX + POINTER_GAP, clientWidth - tooltip.offsetWidth - POINTER_GAP);
    const fitsBelow = event.clientY + POINTER_GAP + tooltip.offsetHeight < clientHeight;
    tooltip.style.left = `${Math.max(0, left)}px`;
    tooltip.style.top = `${event.clientY + (fitsBelow ? POINTER_GAP : -POINTER_GAP - tooltip.offsetHeight)}px`;
  });
}
