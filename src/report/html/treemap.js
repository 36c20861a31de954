// The treemap: area is bytes, colour is dtype. A click opens a group.
import { button, card, dropdown, element, note, painting, themeColor } from "./dom.js";
import { bytesText, counted, dtypeColor, dtypeLabel, shapeText, shareText } from "./format.js";
import { squarify } from "./squarify.js";
import { attachTooltip, hideTooltip } from "./tooltip.js";
import { GROUPINGS, buildTree, lineage, weightsUnder } from "./tree.js";

/** @import { Model, Weight } from "./model.js" */
/** @import { Box } from "./squarify.js" */
/** @import { Branch } from "./tree.js" */
/** @typedef {Box & {branch: Branch, frames: number, framed: boolean}} Tile `frames` counts those around it */

const CAPTION_HEIGHT = 20;
const FRAME = 3;
const MAX_FRAMES = 4;
const TEXT_INSET = 6;

/**
 * Appends the tiles of all that `branch` holds, each before those inside it.
 * @param {Branch} branch
 * @param {Box} box
 * @param {number} frames
 * @param {Tile[]} tiles
 */
function layOut(branch, box, frames, tiles) {
  const children = branch.children.filter((child) => child.bytes > 0);
  squarify(
    children.map((child) => child.bytes),
    box,
  ).forEach((place, index) => {
    const child = children[index];
    const framed = !child.weight && frames < MAX_FRAMES && place.width > 70 && place.height > 2.6 * CAPTION_HEIGHT;
    tiles.push({ ...place, branch: child, frames, framed });
    if (child.weight) return;
    const inner = framed
      ? {
          x: place.x + FRAME,
          y: place.y + CAPTION_HEIGHT,
          width: place.width - 2 * FRAME - 1,
          height: place.height - CAPTION_HEIGHT - FRAME - 1,
        }
      : place;
    layOut(child, inner, frames + Number(framed), tiles);
  });
  return tiles;
}

/**
 * Writes as much of `text` as fits, and gives the width that it took.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function fitText(context, text, x, y, room) {
  let shown = text.slice(0, Math.floor(room / 3));
  let width = context.measureText(shown).width;
  for (let kept = shown.length; width > room && kept > 0; width = context.measureText(shown).width) {
    kept = Math.min(kept - 1, Math.floor((kept * room) / width));
    shown = `${text.slice(0, kept)}…`;
  }
  context.fillText(shown, x, y);
  return width;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tile} tile
 */
function paintFrame(context, { x, y, width, height, branch, frames }) {
  context.fillStyle = themeColor(frames % 2 ? "subgroup" : "group");
  context.fillRect(Math.round(x), Math.round(y), Math.round(width) - 1, Math.round(height) - 1);
  context.fillStyle = themeColor("text");
  const middle = y + CAPTION_HEIGHT / 2 + 1;
  const taken = fitText(context, branch.label, x + TEXT_INSET, middle, width - 2 * TEXT_INSET);
  const size = bytesText(branch.bytes);
  context.fillStyle = themeColor("muted");
  if (taken + context.measureText(size).width + 3 * TEXT_INSET < width)
    context.fillText(size, x + taken + 2 * TEXT_INSET, middle);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tile} tile
 * @param {Weight} weight
 */
function paintWeight(context, { x, y, width, height, branch }, weight) {
  const gap = Math.min(width, height) > 6 ? 1 : 0;
  const left = Math.round(x);
  const top = Math.round(y);
  context.fillStyle = dtypeColor(weight.dtype);
  context.fillRect(left, top, Math.round(x + width) - left - gap, Math.round(y + height) - top - gap);
  if (width < 48 || height < 22) return;
  context.fillStyle = "#fff";
  fitText(context, branch.label, x + TEXT_INSET, y + 12, width - 2 * TEXT_INSET);
  context.fillStyle = "#fffc";
  if (height > 38) fitText(context, bytesText(weight.bytes), x + TEXT_INSET, y + 28, width - 2 * TEXT_INSET);
}

/**
 * @param {Branch} branch
 * @param {number} whole
 */
function describeBranch(branch, whole) {
  const size = `${bytesText(branch.bytes)}, ${shareText(branch.bytes, whole)} of all weights`;
  const { weight } = branch;
  if (!weight)
    return [
      lineage(branch)
        .slice(1)
        .map((step) => step.label)
        .join("."),
      counted(branch.count, "weight"),
      size,
    ];
  const user = weight.node === undefined ? [] : [`used by ${weight.node} (${weight.op})`];
  const graph = weight.graph === undefined ? [] : [`in ${weight.graph}`];
  return [weight.name, `${weight.dtype}, ${shapeText(weight.shape)}`, size, ...user, ...graph];
}

class Treemap {
  /**
   * @param {Model} model
   * @param {(weights: Weight[], label: string) => void} onOpen told of the weights in view; the label of all is ""
   */
  constructor(model, onOpen) {
    this.weights = model.all_weights;
    this.onOpen = onOpen;
    this.grouping = dropdown("Grouping", [...GROUPINGS.keys()], () => this.open(this.regroup()));
    this.opened = this.regroup();
    this.trail = element("div", "controls trail");
    /** @type {Tile[]} */
    this.tiles = [];
    this.view = painting("treemap", "Treemap of the weights; the table below lists them", this.paint.bind(this));
    this.view.canvas.addEventListener("click", (event) => {
      const group = this.tilesAt(event.offsetX, event.offsetY).findLast((tile) => tile.framed || tile.frames === 0);
      if (group && !group.branch.weight) this.open(group.branch);
    });
    attachTooltip(this.view.canvas, (x, y) => {
      const tile = this.tilesAt(x, y).pop();
      return tile ? describeBranch(tile.branch, lineage(this.opened)[0].bytes) : [];
    });
    this.showTrail();
  }

  regroup() {
    return buildTree(this.weights, [...GROUPINGS.values()][this.grouping.selectedIndex]);
  }

  /**
   * From the outermost in.
   * @param {number} x
   * @param {number} y
   */
  tilesAt(x, y) {
    return this.tiles.filter(
      (tile) => x >= tile.x && x < tile.x + tile.width && y >= tile.y && y < tile.y + tile.height,
    );
  }

  /** @param {Branch} branch */
  open(branch) {
    this.opened = branch;
    hideTooltip();
    this.showTrail();
    this.view.repaint();
    this.onOpen(
      weightsUnder(branch),
      lineage(branch)
        .slice(1)
        .map((step) => step.label)
        .join("."),
    );
  }

  showTrail() {
    const steps = lineage(this.opened).map((step) => button(step.label, "link", () => this.open(step)));
    steps[steps.length - 1].disabled = true;
    this.trail.replaceChildren(...steps.flatMap((step) => ["›", step]).slice(1));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  paint(context, width, height) {
    this.tiles = layOut(this.opened, { x: 0, y: 0, width, height }, 0, []);
    for (const tile of this.tiles) {
      if (tile.framed) paintFrame(context, tile);
      if (tile.branch.weight) paintWeight(context, tile, tile.branch.weight);
    }
  }
}

/**
 * @param {Model} model
 * @param {(weights: Weight[], label: string) => void} onOpen
 */
export function treemapCard(model, onOpen) {
  const title = "Where the weights are";
  if (!model.all_weights.some((weight) => weight.bytes)) return card("treemap", title, [note("No bytes to show.")]);
  const treemap = new Treemap(model, onOpen);
  const dtypes = new Set(model.all_weights.filter((weight) => weight.bytes).map((weight) => weight.dtype));
  const legend = element("div", "controls legend", [...dtypes].map(dtypeLabel));
  const foot = element("div", "bar-row", [legend, note("Area is bytes. Click a group to open it.")]);
  return card("treemap", title, [treemap.view.canvas, foot], [treemap.trail, treemap.grouping]);
}
