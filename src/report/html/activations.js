// Activation memory at each node of the main graph.
import { card, note, painting, themeColor } from "./dom.js";
import { boundText, bytesText, countText, counted } from "./format.js";
import { attachTooltip } from "./tooltip.js";

/** @import { Model } from "./model.js" */

const MARGIN = { left: 72, right: 8, top: 12, bottom: 22 };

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
  const heights = model.chart.map((point) => point.bytes ?? 0);
  const highest = Math.max(...heights);
  const axis = byteAxis(highest);
  const x = (/** @type {number} */ position) =>
    MARGIN.left + (position / heights.length) * (width - MARGIN.left - MARGIN.right);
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
  context.arc(x(heights.indexOf(highest) + 0.5), y(highest), 4, 0, 2 * Math.PI);
  context.fill();
}

/** @param {Model} model */
function chartCanvas(model) {
  const { canvas } = painting("chart", "Activation memory at each node", paintChart.bind(null, model));
  attachTooltip(canvas, (x) => {
    const position = (x - MARGIN.left) / (canvas.clientWidth - MARGIN.left - MARGIN.right);
    const point = model.chart[Math.floor(position * model.chart.length)];
    return point
      ? [point.node, `${point.op}, node ${countText(point.index + 1)}`, `${bytesText(point.bytes)} alive`]
      : [];
  });
  return canvas;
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
  const caveat = unsized ? `This is a lower bound: the size of ${counted(unsized, "value")} is unknown.` : "";
  return card(
    "activations",
    "Activation memory along the graph",
    [
      ...(drawable ? [chartCanvas(model)] : []),
      note(`Nodes run in file order, and a value lives until its last use. ${caveat}${unboundText(model)}`),
    ],
    drawable ? [note(`peak ${boundText(peak, unsized)} at ${node} (${op})`)] : [],
  );
}
