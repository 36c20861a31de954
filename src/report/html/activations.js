// Activation memory at each node of the main graph, in the order in which they run.
import { Cursor, indexAfterKey } from "./cursor.js";
import { card, element, note, painting, themeColor } from "./dom.js";
import { boundText, bytesText, countText, counted } from "./format.js";
import { attachTooltip } from "./tooltip.js";

/** @import { ChartPoint, Model } from "./model.js" */

const MARGIN = { left: 72, right: 8, top: 12, bottom: 22 };
const DOT_REACH = 8;
const CHART_KEYS = "Arrow keys move, and Enter returns to the peak.";

/**
 * Of several equal points, the first is the one that the caption names.
 * @param {Model} model
 */
function peakPosition({ chart, activations }) {
  return chart.findIndex((point) => point.bytes === activations.peak_bytes);
}

/**
 * @param {Model} model
 * @param {number} width of the canvas
 */
function pointWidth(model, width) {
  return (width - MARGIN.left - MARGIN.right) / model.chart.length;
}

/**
 * A top for the axis that is a whole number of equal steps, each a power of two.
 * @param {number} highest
 */
function byteAxis(highest) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(highest / 5)));
  return { step, top: Math.ceil(highest / step) * step };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Model} model
 * @param {{step: number, top: number}} axis
 * @param {{x: (position: number) => number, y: (bytes: number) => number}} scale
 */
function paintAxes(context, model, axis, { x, y }) {
  const right = x(model.chart.length);
  context.textAlign = "right";
  for (let bytes = 0; bytes <= axis.top; bytes += axis.step) {
    context.fillStyle = themeColor("line");
    context.fillRect(x(0), Math.round(y(bytes)), right - x(0), 1);
    context.fillStyle = themeColor("muted");
    context.fillText(bytesText(bytes).replace(".0 ", " "), x(0) - 8, y(bytes));
  }
  context.fillText(`node ${countText(model.nodes)}`, right, y(0) + 14);
  context.textAlign = "left";
  context.fillText("node 1", x(0), y(0) + 14);
}

/**
 * @param {Model} model
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 */
function paintChart(model, context, width, height) {
  const highest = Math.max(...model.chart.map((point) => point.bytes ?? 0));
  const heights = model.chart.map((point) => point.bytes ?? highest);
  const axis = byteAxis(highest);
  const x = (/** @type {number} */ position) => MARGIN.left + position * pointWidth(model, width);
  const y = (/** @type {number} */ bytes) =>
    MARGIN.top + (1 - bytes / axis.top) * (height - MARGIN.top - MARGIN.bottom);
  paintAxes(context, model, axis, { x, y });

  context.beginPath();
  heights.forEach((bytes, index) => {
    context.lineTo(x(index), y(bytes));
    context.lineTo(x(index + 1), y(bytes));
  });
  context.strokeStyle = context.fillStyle = themeColor("accent");
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  context.stroke();
  context.lineTo(x(heights.length), y(0));
  context.lineTo(x(0), y(0));
  context.globalAlpha = 0.18;
  context.fill();

  context.globalAlpha = 1;
  context.beginPath();
  context.arc(x(peakPosition(model) + 0.5), y(highest), 4, 0, 2 * Math.PI);
  context.fill();
}

/** @param {ChartPoint | undefined} point */
function describePoint(point) {
  return point
    ? [point.node, `${point.op}, node ${countText(point.index + 1)}`, `${bytesText(point.bytes)} alive`]
    : [];
}

class Chart {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.peak = peakPosition(model);
    this.picked = -1;
    this.canvas = painting("chart", `Activation memory at each node. ${CHART_KEYS}`, (context, width, height) => {
      paintChart(model, context, width, height);
      this.placeMark();
    }).canvas;
    this.cursor = new Cursor(this.canvas, () => this.pick(this.start()), this.press.bind(this));
    this.canvas.addEventListener("click", (event) => this.pick(this.positionAt(event.offsetX)));
    attachTooltip(this.canvas, (x) => describePoint(model.chart[this.positionAt(x)]));
  }

  /**
   * The dot stands for the peak, although it may cover many nodes.
   * @param {number} x
   */
  positionAt(x) {
    const width = pointWidth(this.model, this.canvas.clientWidth);
    const position = (x - MARGIN.left) / width;
    return Math.abs(position - this.peak - 0.5) * width <= DOT_REACH ? this.peak : Math.floor(position);
  }

  /** Where the keys move from. */
  start() {
    return this.picked in this.model.chart ? this.picked : this.peak;
  }

  /** @param {string} key */
  press(key) {
    const position = indexAfterKey(key, this.start(), this.model.chart.length);
    if (position !== null) this.pick(position);
    else if (key === "Enter") this.pick(this.peak);
    else if (key === "Escape") this.pick(-1);
    else return false;
    return true;
  }

  /** @param {number} position may be off the chart */
  pick(position) {
    this.picked = position;
    this.placeMark();
    this.cursor.describe(describePoint(this.model.chart[position]));
  }

  placeMark() {
    const x = MARGIN.left + (this.picked + 0.5) * pointWidth(this.model, this.canvas.clientWidth);
    const height = this.canvas.clientHeight - MARGIN.top - MARGIN.bottom;
    this.cursor.place(this.picked in this.model.chart ? { x: x - 1, y: MARGIN.top, width: 2, height } : undefined);
  }
}

/** @param {Model} model */
function unboundText(model) {
  const names = model.unbound.map(
    ({ dim, input, axis }) => dim ?? (axis === null ? `the shape of ${input}` : `axis ${axis} of ${input}`),
  );
  return names.length ? ` Still unbound: ${names.join(", ")}. Give sizes with --dim or --shape.` : "";
}

/** @param {Model} model */
export function activationsCard(model) {
  const { peak_bytes: peak, unsized, node, op } = model.activations;
  const drawable = model.chart.some((point) => point.bytes);
  const advice = model.memory ? "" : " --target estimates it.";
  const caveat = unsized
    ? `This is a lower bound: the size of ${counted(unsized, "value")} is unknown.`
    : `This is a floor: a runtime may need several times as much.${advice}`;
  const method = note(
    `Nodes run in file order, but wait for their inputs. A value lives until its last use. ${caveat}${unboundText(model)}`,
  );
  const title = "Activation memory along the graph";
  if (!drawable) return card("activations", title, [method]);
  method.append(element("span", "keys", [` ${CHART_KEYS}`]));
  const caption = note(`peak ${boundText(peak, unsized)} at ${node} (${op})`);
  return card("activations", title, [new Chart(model).cursor.element, method], [caption]);
}
