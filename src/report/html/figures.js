// The headline figures.
import { fitSizeText } from "./deployment.js";
import { element, note } from "./dom.js";
import { boundText, bytesText, counted, roundedText, shareText } from "./format.js";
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
function peakFigure({ activations: { peak_bytes: bytes, unsized } }) {
  const detail = unsized ? `${counted(unsized, "value")} of unknown size` : "a floor, without the weights";
  return figure("Peak activations", boundText(bytes, unsized), detail);
}

/** @param {Model} model */
export function headlineFigures(model) {
  const { weights, parameters, memory, fit, projected, external, inputs, outputs } = model;
  const bits = parameters.bits_each === null ? "" : `${parameters.bits_each.toFixed(1)} bits each`;
  const figures = element("div", "figures");
  if (fit)
    figures.append(figure(`Largest fit in ${bytesText(fit.budget_bytes)}`, fitSizeText(fit), fit.dims.join(" = ")));
  if (memory) figures.append(figure("Estimated memory", bytesText(memory.total_bytes), `on ${memory.target}`));
  figures.append(
    figure("Parameters", roundedText(parameters.count), bits),
    figure("Weights", bytesText(weights.bytes), `in ${counted(weights.tensors, "tensor")}`),
    figure("On disk", bytesText(diskBytes(model)), `in ${counted(1 + external.files, "file")}`),
    peakFigure(model),
    interfaceFigure("Inputs and outputs", inputs, outputs),
  );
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
