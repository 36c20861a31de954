// The tables of inputs, of outputs, and of the values that are alive at the peak.
import { card, element, note } from "./dom.js";
import { boundText, bytesText, counted, dtypeLabel, shapeText } from "./format.js";
import { Listing } from "./listing.js";
import { sumOf } from "./model.js";

/** @import { Model, Tensor } from "./model.js" */

const TENSOR_ROWS = 12;

/**
 * Those with a name of their own, such as "logits", come before a numbered series, such as "present.31.key". Size alone
 * would not do, since it is unknown until the dimensions are bound.
 * @param {Tensor[]} tensors
 */
function seriesLast(tensors) {
  const series = tensors.map(({ name }) => name.replace(/\d+/g, "0"));
  /** @type {Map<string, number>} */
  const lengths = new Map();
  for (const name of series) lengths.set(name, (lengths.get(name) ?? 0) + 1);
  return tensors
    .map((tensor, index) => ({ tensor, length: lengths.get(series[index]) ?? 0 }))
    .sort((a, b) => a.length - b.length || (b.tensor.bytes ?? 0) - (a.tensor.bytes ?? 0))
    .map(({ tensor }) => tensor);
}

/**
 * @param {string} title
 * @param {Tensor[]} tensors
 */
function tensorTable(title, tensors) {
  if (tensors.length === 0) return [];
  const noun = title.toLowerCase();
  const isLong = tensors.length > TENSOR_ROWS;
  const listing = new Listing(tensors, {
    columns: [
      { title, style: "name", key: ({ name }) => name, cell: ({ name }) => name },
      { title: "Type", style: "text", key: ({ type }) => type, cell: ({ type }) => dtypeLabel(type) },
      { title: "Shape", style: "text", key: ({ shape }) => shapeText(shape), cell: ({ shape }) => shapeText(shape) },
      { title: "Size", style: "size", key: ({ bytes }) => bytes ?? -1, cell: ({ bytes }) => bytesText(bytes) },
    ],
    pageRows: TENSOR_ROWS,
    prompt: `Filter the ${noun}s`,
    searchText: ({ name, type }) => `${name} ${type}`,
    summary: (matches) => {
      const unsized = matches.filter(({ bytes }) => bytes === null).length;
      return `${counted(matches.length, noun)}, ${boundText(sumOf(matches.map(({ bytes }) => bytes ?? 0)), unsized)}`;
    },
  });
  return [element("div", `tensors ${noun}s`, isLong ? [listing.search, listing.table, listing.foot] : [listing.table])];
}

/** @param {Model} model */
export function interfaceCard({ inputs, outputs }) {
  const ordered = (/** @type {Tensor[]} */ tensors) => (tensors.length > TENSOR_ROWS ? seriesLast(tensors) : tensors);
  const tables = [...tensorTable("Input", ordered(inputs.values)), ...tensorTable("Output", ordered(outputs.values))];
  return card("interface", "Inputs and outputs", tables.length ? tables : [note("None to show.")]);
}

/** @param {Model} model */
export function peakCard({ activations }) {
  const tables = tensorTable("Value", activations.peak_bytes === 0 ? [] : activations.largest);
  return card("peak", "Largest values at the peak", tables.length ? tables : [note("None to show.")]);
}
