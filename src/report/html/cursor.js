// What a click, a tap or the keys have picked on a canvas: a mark around it, and its details in text below.
import { element } from "./dom.js";
import { detailLines } from "./tooltip.js";

/** @import { Box } from "./squarify.js" */

/**
 * Where a key leads in a row of items; null if it is no such key.
 * @param {string} key
 * @param {number} index
 * @param {number} count
 */
export function indexAfterKey(key, index, count) {
  const leap = Math.ceil(count / 10);
  const steps = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, PageDown: leap, PageUp: -leap };
  const step = new Map(Object.entries({ ...steps, End: count, Home: -count })).get(key);
  return step === undefined ? null : Math.max(0, Math.min(count - 1, index + step));
}

export class Cursor {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onEnter when the keyboard brings the focus to it
   * @param {(key: string) => boolean} onKey says whether it has a use for the key
   */
  constructor(canvas, onEnter, onKey) {
    this.mark = Object.assign(element("div", "mark"), { hidden: true });
    this.details = element("div", "details");
    this.details.setAttribute("aria-live", "polite");
    this.element = element("div", "", [element("div", "stage", [canvas, this.mark]), this.details]);
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && onEnter());
    canvas.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && onKey(event.key)) event.preventDefault();
    });
  }

  /** @param {Box | undefined} box */
  place(box) {
    this.mark.hidden = !box;
    if (!box) return;
    const { x, y, width, height } = box;
    Object.assign(this.mark.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  }

  /** @param {string[]} lines */
  describe(lines) {
    this.details.replaceChildren(...detailLines(lines));
  }
}
