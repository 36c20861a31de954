// The small tables: weights by dtype, the parts of the files, and a projection.
import { card, element, note } from "./dom.js";
import { bytesText, countText, dtypeColor, dtypeLabel, meter, shareText } from "./format.js";
import { diskBytes, goalText } from "./model.js";
import { SHARE_COLUMNS, table } from "./table.js";

/** @import { Model, Projection, Size } from "./model.js" */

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
