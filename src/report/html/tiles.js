// The treemap's picture: area is bytes, colour is dtype, and a group with room for a caption has a frame.
import { themeColor } from "./dom.js";
import { bytesText, dtypeColor } from "./format.js";
import { squarify } from "./squarify.js";

/** @import { Weight } from "./model.js" */
/** @import { Box } from "./squarify.js" */
/** @import { Branch } from "./tree.js" */
/** @typedef {Box & {branch: Branch, frames: number, framed: boolean}} Tile `frames` counts those around it */

const CAPTION_HEIGHT = 20;
const FRAME = 3;
const MAX_FRAMES = 4;
const TEXT_INSET = 6;

/** @param {Branch} branch */
export function drawnChildren(branch) {
  return branch.children.filter((child) => child.bytes > 0);
}

/**
 * Appends the tiles of all that `branch` holds, each before those inside it.
 * @param {Branch} branch
 * @param {Box} box
 * @param {number} frames
 * @param {Tile[]} tiles
 */
function layOut(branch, box, frames, tiles) {
  const children = drawnChildren(branch);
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
 * Paints all that `branch` holds, and gives the tiles, each before those inside it.
 * @param {CanvasRenderingContext2D} context
 * @param {Branch} branch
 * @param {Box} box
 */
export function paintTiles(context, branch, box) {
  const tiles = layOut(branch, box, 0, []);
  for (const tile of tiles) {
    if (tile.framed) paintFrame(context, tile);
    if (tile.branch.weight) paintWeight(context, tile, tile.branch.weight);
  }
  return tiles;
}
