// The headline figures.
import { element, note } from "./dom.js";
import { boundText, bytesText, countText, counted, shareText } from "./format.js";
import { diskBytes, goalText, sumOf } from "./model.js";

/** @import { Model, Subtotal } from "./model.js" */

/**
 * @param {string} label
 * @param {string} value
 * @param {string} detail
 */
function figure(label, value, detail) {
  return element("div", "card", [note(label), element("strong", "", [value]), note(detail)]);
}

/**
 * @param {string} label
 * @param {Subtotal} inputs
 * @param {Subtotal} outputs
 */
function interfaceFigure(label, inputs, outputs) {
  const bytes = sumOf([inputs.bytes, outputs.bytes]);
  const detail = `${boundText(inputs.bytes, inputs.unsized)} in, ${boundText(outputs.bytes, outputs.unsized)} out`;
  return figure(label, boundText(bytes, inputs.unsized + outputs.unsized), detail);
}

/** @param {Model} model */
export function headlineFigures(model) {
  const { weights, projected, external, activations, inputs, outputs } = model;
  const figures = element("div", "figures", [
    figure("Weights", bytesText(weights.bytes), `${countText(weights.elements)} elements`),
    figure("On disk", bytesText(diskBytes(model)), `in ${counted(1 + external.files, "file")}`),
    figure(
      "Peak activations",
      boundText(activations.peak_bytes, activations.unsized),
      activations.unsized ? `${counted(activations.unsized, "value")} of unknown size` : "weights not included",
    ),
    interfaceFigure("Inputs and outputs", inputs, outputs),
  ]);
  if (inputs.kv_cache.tensors + outputs.kv_cache.tensors)
    figures.append(interfaceFigure("KV cache", inputs.kv_cache, outputs.kv_cache));
  if (projected) {
    const share = shareText(projected.bytes, weights.bytes);
    figures.append(
      figure(
        `Weights as ${goalText(projected)}`,
        bytesText(projected.bytes),
        share && `${share} of their present size`,
      ),
    );
  }
  return figures;
}
