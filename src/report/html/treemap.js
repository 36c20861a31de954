// Finding one's way in the treemap, by mouse, touch and keyboard.
import { Cursor, indexAfterKey } from "./cursor.js";
import { button, card, dropdown, element, note, painting } from "./dom.js";
import { bytesText, counted, dtypeLabel, shapeText, shareText } from "./format.js";
import { countWeights } from "./model.js";
import { drawnChildren, paintTiles } from "./tiles.js";
import { attachTooltip, hideTooltip } from "./tooltip.js";
import { GROUPINGS, buildTree, groupName, lineage, weightsUnder } from "./tree.js";

/** @import { Model, Weight } from "./model.js" */
/** @import { Tile } from "./tiles.js" */
/** @import { Branch } from "./tree.js" */
/** @typedef {(weights: Weight[], group: string) => void} OnOpen told of the weights in view; the group of all is "" */

const TREEMAP_KEYS = "Arrow keys move, Enter opens a group, and Escape leaves it.";

/** @param {Branch} branch */
function describeBranch(branch) {
  const size = `${bytesText(branch.bytes)}, ${shareText(branch.bytes, lineage(branch)[0].bytes)} of all weights`;
  const { weight } = branch;
  if (!weight) return [groupName(branch), counted(countWeights(weightsUnder(branch)), "weight"), size];
  const type = `${weight.dtype}, ${weight.indices ? "sparse, " : ""}${shapeText(weight.shape)}`;
  const user = weight.node === undefined ? [] : [`used by ${weight.node} (${weight.op})`];
  const graph = weight.graph === undefined ? [] : [`in ${weight.graph}`];
  return [weight.name, type, size, ...user, ...graph];
}

class Treemap {
  /**
   * @param {Model} model
   * @param {OnOpen} onOpen
   */
  constructor(model, onOpen) {
    this.weights = model.all_weights;
    this.onOpen = onOpen;
    this.grouping = dropdown("Grouping", [...GROUPINGS.keys()], () => this.open(this.regroup(), null));
    this.opened = this.regroup();
    /** @type {Branch | null} inside the open group */
    this.picked = null;
    this.trail = element("div", "controls trail");
    /** @type {Tile[]} */
    this.tiles = [];
    this.view = painting("treemap", `Treemap of the weights. ${TREEMAP_KEYS}`, (context, width, height) => {
      this.tiles = paintTiles(context, this.opened, { x: 0, y: 0, width, height });
      this.placeMark();
    });
    const { canvas } = this.view;
    this.cursor = new Cursor(canvas, () => this.pick(this.pickedChild()), this.press.bind(this));
    canvas.addEventListener("click", (event) => this.click(event.offsetX, event.offsetY));
    attachTooltip(canvas, (x, y) => {
      const tile = this.tilesAt(x, y).pop();
      return tile ? describeBranch(tile.branch) : [];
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

  /**
   * Picks the weight there, and opens the outermost group that had no room for a caption, or else the innermost.
   * @param {number} x
   * @param {number} y
   */
  click(x, y) {
    const tiles = this.tilesAt(x, y);
    const weight = tiles.find((tile) => tile.branch.weight)?.branch ?? null;
    const groups = tiles.filter((tile) => !tile.branch.weight);
    const group = groups.find((tile) => !tile.framed) ?? groups.pop();
    if (group) this.open(group.branch, weight);
    else this.pick(weight);
  }

  /** The member of the open group that is picked, or holds what is; else its largest. */
  pickedChild() {
    const steps = this.picked ? lineage(this.picked) : [];
    return steps.find((step) => step.parent === this.opened) ?? this.opened.children[0];
  }

  /** @param {string} key */
  press(key) {
    const child = this.pickedChild();
    const children = drawnChildren(this.opened);
    const index = indexAfterKey(key, children.indexOf(child), children.length);
    if (index !== null) this.pick(children[index]);
    else if (key === "Enter" || key === " ") this.enter(child);
    else if (key === "Escape" || key === "Backspace") this.leave();
    else return false;
    return true;
  }

  /** @param {Branch} child */
  enter(child) {
    if (child.weight) this.pick(child);
    else this.open(child, child.children[0]);
  }

  leave() {
    if (this.opened.parent) this.open(this.opened.parent, this.opened);
    else this.pick(null);
  }

  /** @param {Branch | null} branch */
  pick(branch) {
    this.picked = branch;
    this.placeMark();
    this.cursor.describe(branch ? describeBranch(branch) : []);
  }

  placeMark() {
    this.cursor.place(this.tiles.find((tile) => tile.branch === this.picked));
  }

  /**
   * @param {Branch} group
   * @param {Branch | null} picked
   */
  open(group, picked) {
    this.opened = group;
    hideTooltip();
    this.showTrail();
    this.view.repaint();
    this.pick(picked);
    this.onOpen(weightsUnder(group), groupName(group));
  }

  showTrail() {
    const hadFocus = this.trail.contains(document.activeElement);
    const steps = lineage(this.opened).map((step) => button(step.label, "link", () => this.open(step, null)));
    const last = steps[steps.length - 1];
    last.setAttribute("aria-current", "true");
    this.trail.replaceChildren(...steps.flatMap((step) => ["›", step]).slice(1));
    if (hadFocus) last.focus();
  }
}

/**
 * @param {Model} model
 * @param {OnOpen} onOpen
 */
export function treemapCard(model, onOpen) {
  const title = "Where the weights are";
  const drawn = model.all_weights.filter((weight) => weight.bytes);
  if (drawn.length === 0) return { card: card("treemap", title, [note("No bytes to show.")]), showAll() {} };
  const treemap = new Treemap(model, onOpen);
  const legend = element("div", "controls legend", [...new Set(drawn.map((weight) => weight.dtype))].map(dtypeLabel));
  const help = note("Area is bytes. Click or tap a group to open it.");
  help.append(element("span", "keys", [` ${TREEMAP_KEYS}`]));
  const foot = element("div", "bar-row", [legend, help]);
  return {
    card: card("treemap", title, [treemap.trail, treemap.cursor.element, foot], [treemap.grouping]),
    showAll: () => treemap.open(lineage(treemap.opened)[0], null),
  };
}
