// The headline figures and the small tables.
import { card, element, note, table } from "./dom.js";
import {
  boundText,
  bytesText,
  countText,
  counted,
  dtypeColor,
  dtypeLabel,
  meter,
  shapeText,
  shareText,
} from "./format.js";
import { diskBytes, goalText } from "./model.js";

/** @import { Column } from "./dom.js" */
/** @import { Model, Projection, Size, Subtotal, Tensor } from "./model.js" */

const LISTED_TENSORS = 12;

/** @type {Column[]} */
const SHARE_COLUMNS = [
  { title: "Size", style: "number" },
  { title: "Share", style: "number" },
  { title: "", style: "meter" },
];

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
  const bytes = inputs.bytes === null || outputs.bytes === null ? null : inputs.bytes + outputs.bytes;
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

/** @param {Model} model */
export function dtypesCard({ weights }) {
  const rows = Object.entries(weights.by_dtype).map(([dtype, { tensors, elements, bytes }]) => [
    dtypeLabel(dtype),
    countText(tensors),
    countText(elements),
    bytesText(bytes),
    shareText(bytes, weights.bytes),
    meter(bytes, weights.bytes, dtypeColor(dtype)),
  ]);
  return card("dtypes", "Weights by dtype", [
    table(
      [
        { title: "Dtype" },
        { title: "Tensors", style: "number" },
        { title: "Elements", style: "number" },
        ...SHARE_COLUMNS,
      ],
      rows,
    ),
  ]);
}

/** @param {Model} model */
export function diskCard(model) {
  const whole = diskBytes(model);
  const shared = model.external.shared_bytes;
  /** @type {{label: string, bytes: Size}[]} */
  const parts = [
    { label: "external weight data", bytes: model.external.used_bytes },
    { label: "external, used by no weight", bytes: model.external.unused_bytes },
    ...Object.entries(model.file_parts).map(([key, bytes]) => ({ label: model.labels[key], bytes })),
  ];
  const rows = parts
    .filter(({ bytes }) => bytes !== 0)
    .sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))
    .map(({ label, bytes }) => [label, bytesText(bytes), shareText(bytes, whole), meter(bytes, whole)]);
  return card("disk", "On disk", [
    table([{ title: "Part" }, ...SHARE_COLUMNS], rows),
    ...(shared ? [note(`Several weights share ${bytesText(shared)} of the external data.`)] : []),
  ]);
}

/**
 * @param {Model} model
 * @param {Projection} projected
 */
export function projectionCard({ weights, labels }, projected) {
  const dtypes = new Set([...Object.keys(weights.by_dtype), ...Object.keys(projected.by_dtype)]);
  const changes = [...dtypes].map((dtype) => [
    dtypeLabel(dtype),
    ...[weights, projected].map(({ by_dtype: tallies }) => bytesText(tallies[dtype] ? tallies[dtype].bytes : 0)),
  ]);
  changes.push(["total", bytesText(weights.bytes), bytesText(projected.bytes)]);
  const operators = projected.ops.length ? ` weights of ${projected.ops.join(", ")}` : "";
  const parts = [
    { label: `converted${operators}`, tally: projected.converted },
    { label: "scales", tally: projected.scales },
    { label: "zero points", tally: projected.zero_points },
    ...Object.entries(projected.left_alone).map(([key, tally]) => ({ label: `left alone: ${labels[key]}`, tally })),
  ]
    .filter(({ tally }) => tally.tensors)
    .map(({ label, tally }) => [label, countText(tally.tensors), bytesText(tally.bytes)]);
  return card("projection", `Weights as ${goalText(projected)}`, [
    element("div", "pair", [
      table([{ title: "Dtype" }, { title: "Before", style: "number" }, { title: "After", style: "number" }], changes),
      table(
        [{ title: "Afterwards" }, { title: "Tensors", style: "number" }, { title: "Size", style: "number" }],
        parts,
      ),
    ]),
  ]);
}

/**
 * @param {string} title
 * @param {Tensor[]} tensors
 * @param {number} limit
 */
function tensorTable(title, tensors, limit) {
  if (tensors.length === 0) return [];
  const rows = tensors
    .slice(0, limit)
    .map(({ name, type, shape, bytes }) => [name, dtypeLabel(type), shapeText(shape), bytesText(bytes)]);
  return [
    table(
      [
        { title, style: "name" },
        { title: "Type", style: "short" },
        { title: "Shape", style: "short" },
        { title: "Size", style: "number" },
      ],
      rows,
    ),
    ...(tensors.length > limit ? [note(`and ${countText(tensors.length - limit)} more`)] : []),
  ];
}

/** @param {Model} model */
export function interfaceCard({ inputs, outputs }) {
  const tables = [
    ...tensorTable("Input", inputs.values, LISTED_TENSORS),
    ...tensorTable("Output", outputs.values, LISTED_TENSORS),
  ];
  return card("interface", "Inputs and outputs", tables.length ? tables : [note("None to show.")]);
}

/** @param {Model} model */
export function peakCard({ activations }) {
  const tables = tensorTable("Value", activations.peak_bytes === 0 ? [] : activations.largest, Infinity);
  return card("peak", "Largest values at the peak", tables.length ? tables : [note("None to show.")]);
}
